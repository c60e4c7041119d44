// The tray: a bowl with a piezo disc glued under it, floating on foam in a base.
// The two must not touch, or every thump on the table reaches the disc.

include <shapes.scad>

part = "open"; // [open, bowl, base]

/* [Bowl] */
inside = [150, 110];
rim = 32;
wall = 2.4;
// A thin floor flexes, which is what the disc senses
floor = 1.6;

/* [Your parts: measure them] */
disc = 27;
foam = [20, 20, 10];
cable = 4;

/* [Hidden] */
gap = 3;
plate = 2.4;
outside = inside + 2 * [wall, wall];
blocks = inside / 2 - [18, 18];
fence = plate + foam.z + 5;

assert(foam.z >= 8, "The disc and its lead need room. Use foam at least 8 mm thick.");
assert(blocks.x - foam.x / 2 > disc / 2 + 5, "The foam would press on the disc. Make the bowl longer.");

module bowl() {
    layer(0, floor) rounded(outside, 16 + wall);
    layer(floor - lap, rim) difference() { rounded(outside, 16 + wall); rounded(inside, 16); }
}

module footprint() offset(gap + wall) rounded(outside, 16 + wall);

module base() {
    layer(0, plate) difference() {
        footprint();
        // A cable tie through these keeps a tug off the disc's solder joints.
        for (x = [-4, 4]) translate([x, outside.y / 2 - 8]) square([2, 4], center = true);
    }
    layer(plate - lap, fence) difference() {
        footprint();
        offset(-wall) footprint();
        translate([0, outside.y / 2 + gap]) square([cable, 4 * wall], center = true);
    }
    layer(plate - lap, plate + 2) corners(blocks) difference() {
        square([foam.x + 3, foam.y + 3], center = true);
        square([foam.x + 0.6, foam.y + 0.6], center = true);
    }
}

if (part == "bowl") bowl();
else if (part == "base") base();
else {
    // The base with its foam, the bowl's underside with its disc, and the two together.
    step = outside.x + 30;
    translate([-step, 0]) {
        color("peru") base();
        color("dimgray") layer(plate, plate + foam.z) corners(blocks) square([foam.x, foam.y], true);
    }
    translate([0, 0, rim]) {
        color("burlywood") rotate([0, 180, 0]) bowl();
        color("gold") layer(0, 0.5) circle(d = disc);
        color("white") layer(0, 0.9) circle(d = 0.72 * disc);
    }
    translate([step, 0]) {
        color("peru") base();
        color("burlywood") translate([0, 0, plate + foam.z]) bowl();
    }
}
