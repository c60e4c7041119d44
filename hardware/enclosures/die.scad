// The experimental die: a body with a slot for the cell, and a lid whose two pips are its screws.

include <shapes.scad>

part = "open"; // [open, body, lid]

size = 46;
wall = 2.6;
// The cell's thickness, length and width, with its protection board
cell = [6.5, 38, 26];
// The pilot hole for a 2 mm self-tapping screw
pilot = 1.6;

/* [Hidden] */
half = size / 2;
room = size - 2 * wall;
lid = 3.2;
bevel = 2.5;
pitch = half - 10;
screws = [[pitch, pitch], [-pitch, -pitch]];

assert(cell.y <= room - 1 && cell.z <= room - 3, "The cell does not fit. Make the die larger.");
assert(pitch - 3 - cell.x / 2 >= 6, "The boards do not fit beside the cell. Make the die larger.");

function pips(n) = pitch * concat(
    n % 2 == 1 ? [[0, 0]] : [],
    n > 1 ? [[1, 1], [-1, -1]] : [],
    n > 3 ? [[1, -1], [-1, 1]] : [],
    n == 6 ? [[1, 0], [-1, 0]] : []);

// Bevels print without support, where round edges would not.
module blank() hull() for (axis = [0:2])
    cube([for (n = [0:2]) n == axis ? size : size - 2 * bevel], center = true);

module dimple() translate([0, 0, half - 1.4]) cylinder(1.4 + lap, d1 = 4.6, d2 = 7.4, $fn = 16);

module above_seam() translate([0, 0, size + half - lid]) cube(2 * size, center = true);

module body() difference() {
    blank();
    above_seam();
    layer(wall - half, half) difference() {
        square(room, center = true);
        for (screw = screws) translate(screw + 3 * screw / pitch) square(12, center = true);
        // Ribs hold the cell, the heaviest part, in the middle.
        corners([cell.x / 2 + 0.8, room / 2]) square([1.2, 8], center = true);
    }
    layer(half - 14, half) for (screw = screws) translate(screw) circle(d = pilot, $fn = 8);
    // Opposite faces add up to seven, and the lid is the 2.
    for (face = [[1, [90, 0, 0]], [6, [-90, 0, 0]], [3, [0, 90, 0]], [4, [0, -90, 0]], [5, [180, 0, 0]]])
        rotate(face[1]) for (pip = pips(face[0])) translate(pip) dimple();
}

module cap() difference() {
    intersection() { blank(); above_seam(); }
    for (screw = screws) translate(screw) { dimple(); cylinder(size, d = 2.3, $fn = 12); }
}

if (part == "body") translate([0, 0, half]) body();
else if (part == "lid") translate([0, 0, lid - half]) cap();
else {
    translate([-0.9 * size, 0]) {
        color("ivory") render() body();
        color("silver") translate([0, 0, 6]) cube(cell, center = true);
        color("royalblue") translate([-cell.x / 2 - 4, 3, 9]) cube([1.6, 25.4, 17.8], center = true);
        color("black") translate([cell.x / 2 + 4, -3, 8]) cube([3.5, 17.8, 21], center = true);
    }
    translate([0.9 * size, 0]) color("ivory") { render() body(); render() cap(); }
}
