"""What every socket needs, whatever it is for: database threads, the bus, liveness and limits."""
