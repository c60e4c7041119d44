"""Makes the drawings and tables under hardware/ from the pin tables and the parts lists."""

from pathlib import Path

HARDWARE = Path(__file__).resolve().parent.parent
