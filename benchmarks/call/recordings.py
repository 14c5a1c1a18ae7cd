"""What the fake cameras and microphones play. Chromium's own cartoon and beep are too easy to encode."""

import math
import random
import wave
from array import array
from pathlib import Path

WIDTH, HEIGHT, FRAMES = 640, 480, 48
SWAY = 24
SAMPLES_A_SECOND = 16_000


def film(path: Path) -> Path:
    """Two seconds of a patterned scene, whose middle sways as a head does, with a sensor's grain."""
    chance = random.Random(1)
    scenes = [_scene(chance) for _ in range(3)]
    with path.open("wb") as file:
        file.write(f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F24:1 Ip A1:1 C420jpeg\n".encode())
        for frame in range(FRAMES):
            shift = round(SWAY * math.sin(2 * math.pi * frame / FRAMES))
            left, right = WIDTH // 4, 3 * WIDTH // 4
            rows = (row[:left] + row[left + shift : right + shift] + row[right:] for row in scenes[frame % 3])
            file.write(b"FRAME\n" + b"".join(rows) + bytes([120]) * (WIDTH * HEIGHT // 2))
    return path


def _scene(chance: random.Random) -> list[bytes]:
    def shade(x: int, y: int) -> int:
        return int(128 + 50 * math.sin(x / 37 + y / 53) + 30 * math.sin(x * y / 1500) + chance.uniform(-4, 4))

    return [bytes(shade(x, y) for x in range(WIDTH)) for y in range(HEIGHT)]


def voice(path: Path) -> Path:
    """Four seconds of sung syllables, four a second, which noise suppression takes for speech."""
    chance = random.Random(1)
    samples = array("h")
    length = SAMPLES_A_SECOND // 4
    for _ in range(16):
        pitch, vowel = chance.uniform(110, 220), chance.uniform(400, 1400)
        overtones = [(pitch * n, 1 / (1 + abs(pitch * n - vowel) / 200)) for n in range(1, 16)]
        for at in range(length):
            angle = 2 * math.pi * at / SAMPLES_A_SECOND
            sound = sum(strength * math.sin(hertz * angle) for hertz, strength in overtones)
            samples.append(int(3000 * math.sin(math.pi * at / length) ** 0.5 * sound))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, SAMPLES_A_SECOND, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return path
