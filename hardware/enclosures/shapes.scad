// Shapes that the enclosures share. All lengths are in millimetres.

$fn = 32;

// Solids that merely touch can leave a mesh that is not watertight, so they overlap by this much.
lap = 0.01;

module rounded(size, radius) offset(radius) square(size - 2 * [radius, radius], center = true);

module corners(at) for (x = [-1, 1], y = [-1, 1]) translate([x * at.x, y * at.y]) children();

module layer(from, to) translate([0, 0, from]) linear_extrude(to - from, convexity = 10) children();
