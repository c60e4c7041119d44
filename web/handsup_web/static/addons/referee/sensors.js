// The way to the calibration page.

export function mount({ menu }) {
  menu({ label: "Sensors", icon: "die", href: "/sensors" });
}
