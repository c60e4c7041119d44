// The pad: a shell that carries the buttons, and a base that carries the boards and the ballast.
// It is its own mirror image, so it suits either hand. The player sits at -y.

include <shapes.scad>

part = "assembled"; // [assembled, open, shell, base]

/* [Case] */
width = 170;
depth = 144;
wall = 3.2;
top = 4;
floor = 4;

/* [Your parts: measure them] */
dome_hole = 24.6;
dome_diameter = 61;
// How far the dome stands above the panel
dome_rise = 20;
// How far the dome and its switch reach below the panel's face
dome_reach = 52;
key_hole = 16.3;
// Off for a solo pad
seat_keys = true;
// On for a roll or call button, in place of a tray
roll_button = false;
pixel_window = [48, 6];
led_hole = 5.2;
jack_hole = 6.2;
cable = 5;
board = [70, 30];
foot = 20;
// How far the feet lift the base
foot_rise = 3.4;
washer_hole = 13;
// The pilot hole for a 3 mm self-tapping screw
pilot = 2.5;

/* [Hidden] */
height = dome_reach + 4;
screws = [width, depth] / 2 - [7, 7];
feet = [width / 2 - 24, depth / 2 - 13];
pillars = [23, 23];
keys = [for (x = [-1, 1], row = [0:3]) [x * (width / 2 - 18), (1.5 - row) * 25]];
washers = [width / 2 - 26, -18];
board_y = depth / 2 - 24;

// A push through the dome's top cannot tip the pad while its line meets the table between the feet.
tips_at = atan(min(feet) / (foot_rise + floor + height + dome_rise));
assert(tips_at >= 35, "A slanting slap would tip this pad. Make it wider, deeper or lower.");
assert(!seat_keys || width / 2 - 18 - key_hole / 2 >= dome_diameter / 2 + 25,
       "A slap would hit the seat keys. Make the pad wider.");
assert(board_y - board.y / 2 >= pillars.y + 8, "The boards do not fit. Make the pad deeper.");

module outline() rounded([width, depth], 10);

module panel() difference() {
    outline();
    circle(d = dome_hole);
    translate([0, depth / 2 - 16]) square(pixel_window, center = true);
    translate([0, depth / 2 - 29]) circle(d = led_hole);
    if (seat_keys) for (key = keys) translate(key) circle(d = key_hole);
    if (roll_button) translate([0, 18 - depth / 2]) circle(d = key_hole);
    // The buzzer sounds through these.
    for (x = [-28, -24, -20, 20, 24, 28]) translate([x, 18 - depth / 2]) square([1.6, 10], true);
}

module numbers() if (seat_keys) for (n = [0:7])
    translate(keys[n] - [sign(keys[n].x) * (key_hole / 2 + 8), 0])
        text(str(n + 1), 8, "Liberation Sans:style=Bold", halign = "center", valign = "center", $fn = 8);

module shell() {
    layer(height - 0.6, height) difference() { panel(); numbers(); }
    layer(height - top, height - 0.6 + lap) panel();
    difference() {
        layer(0, height - top + lap) {
            difference() {
                outline();
                difference() { offset(-wall) outline(); corners(screws) square(10, true); }
                corners(screws) circle(d = pilot, $fn = 12);
            }
            // Pillars take a slap from the dome straight down to the middle foot.
            corners(pillars) circle(d = 11, $fn = 16);
        }
        // Both leads leave by the middle of the far side, so the tray can sit left or right.
        translate([0, depth / 2, 0]) cube([cable, 3 * wall, 2 * cable], center = true);
        translate([0, depth / 2, 32]) rotate([90, 0]) cylinder(3 * wall, d = jack_hole, center = true, $fn = 16);
    }
}

module plate() difference() {
    outline();
    corners(screws) circle(d = 3.4, $fn = 12);
    // A cable tie through these takes a tug on the USB lead.
    for (x = [-5, 5]) translate([x, depth / 2 - wall - 2.6]) square([2, 3.6], center = true);
}

module base() {
    layer(-floor, 0.6 - floor + lap) difference() {
        plate();
        corners(feet) circle(d = foot + 1);
        circle(d = foot + 1);
    }
    layer(0.6 - floor, 0) plate();
    layer(-lap, 19) for (x = [-1, 1]) translate([x * washers.x, washers.y]) circle(d = washer_hole - 0.8, $fn = 16);
    // Rails keep the solder joints off the floor: the Pico's board behind, the tray's in front.
    layer(-lap, 4) corners([board.x / 2 - 2, board_y]) square([4, board.y], center = true);
}

module buttons() {
    color("dimgray") layer(height, height + 8) circle(d = dome_diameter);
    color("crimson") translate([0, 0, height + 8]) scale([1, 1, (dome_rise - 8) / 26]) difference() {
        sphere(26);
        translate([0, 0, -27]) cube(54, center = true);
    }
    if (seat_keys) for (key = keys) translate(key) color("ivory") layer(height, height + 4) circle(d = key_hole + 1);
    color("black") layer(height - 0.6, height - 0.1) numbers();
    color("red") translate([0, depth / 2 - 29, height]) sphere(d = led_hole);
    color("limegreen") layer(height - 2, height + 0.2) translate([0, depth / 2 - 16]) square(pixel_window, true);
}

module contents() {
    color("seagreen") layer(4, 5.6) for (y = [-1, 1]) translate([0, y * board_y]) square(board, center = true);
    color("silver") for (x = [-1, 1], n = [0:5]) layer(3 * n, 3 * n + 2.6)
        translate([x * washers.x, washers.y]) difference() { circle(d = 37); circle(d = washer_hole); }
}

module face_down() translate([0, 0, height]) rotate([0, 180, 0]) children();

if (part == "shell") face_down() shell();
else if (part == "base") translate([0, 0, floor]) base();
else if (part == "open") {
    translate([-width / 2 - 12, 0]) color("burlywood") face_down() shell();
    translate([width / 2 + 12, 0, floor]) { color("peru") base(); contents(); }
} else {
    color("burlywood") shell();
    color("peru") base();
    buttons();
}
