/** Tells the stylesheet how much room the fan of cards has. The oldest browsers have no container queries. */

const [SHORT_PX, TINY_PX] = [200, 80];

/** @param {HTMLElement} hero */
export function measureHero(hero) {
  const measure = () => {
    const { width, height } = hero.getBoundingClientRect();
    hero.style.setProperty("--hero-width", `${width}px`);
    hero.style.setProperty("--hero-height", `${height}px`);
    hero.classList.toggle("short", height < SHORT_PX);
    hero.classList.toggle("tiny", height < TINY_PX);
  };
  new ResizeObserver(measure).observe(hero);
}
