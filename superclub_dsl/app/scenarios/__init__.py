"""Table files: one situation, played out or weighed."""
