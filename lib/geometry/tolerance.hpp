// Every tolerance in the library, each with its unit and its reason.
#pragma once

namespace collide::tolerance {

// Scene units. How far shapes may reach into each other, or stand apart, and still touch, unless the scene says
// otherwise. Far above the rounding of decimal coordinates and far below a pixel.
inline constexpr double kDefaultContact = 1e-6;

// Share of the largest coordinate in a calculation: 32 units in the last place, which covers a placement followed by
// a projection. Lengths closer than this are equal.
inline constexpr double kRounding = 0x1p-47;

// Scene units: the rounding error of geometry whose coordinates are at most `magnitude`.
constexpr double rounding(double magnitude) {
    return kRounding * magnitude;
}

// Share of a position's largest coordinate: 2 units in the last place. Pairs are tested relative to each other, so a
// position adds only the rounding of its own decimal digits.
inline constexpr double kPositionRounding = 0x1p-51;

// Share of the products' sum: when a 2x2 determinant is larger than this, doubles give its sign. Shewchuk's bound is
// a little over 3 * 2^-53.
inline constexpr double kOrientationFilter = 0x1p-51;

// Radians. Directions this close count as parallel when choosing which features may meet. Erring on this side only
// adds candidates, which are then tested.
inline constexpr double kParallel = 1e-9;

// Multiples of the rounding error. A crack between parts that is narrower than this is a seam, not a gap: the two
// sides were one line before they were placed.
inline constexpr double kSeamWidth = 4;

// Share of the way from a point on a side to its middle. Where to look for cover on that side: past the rounding at a
// corner, yet before anything else can begin.
inline constexpr double kSideStep = 1e-3;

// Multiples of the radius within which joints are taken as one. A curve's arm must be this long for its direction from
// there to be sure within a few degrees.
inline constexpr double kArmRatio = 8;

// Share of the distance from the viewer. A glimpse through a slit narrower than this is a seam, not a view.
inline constexpr double kGlimpse = 1e-9;

// The same share. The shortest stretch of an edge that counts as seen: well above what kGlimpse lets show of an edge
// that leads straight away from a visible corner.
inline constexpr double kShortestView = 1e-6;

// Share of a length, or radians. Godot writes six digits, so a turn, a scale or a right angle in its files may be off
// by half of this, and a product of two by all of it.
inline constexpr double kGodotDigits = 1e-5;

// Animation keys that round to the same of this many times in a second are at one time: far finer than a frame.
inline constexpr double kKeyTimesPerSecond = 1e4;

// How far the last row of a glTF node's matrix may be from 0, 0, 0, 1: above float32's rounding, and far below any
// translation that a matrix written row by row would put there.
inline constexpr double kModelMatrix = 1e-5;

// Ratio of a round shape's longest axis to its shortest. Less is a slip of the mouse that no player would notice.
inline constexpr double kUnevenScale = 1.01;

// Share of the longer radius. The farthest that the polygon standing for an ellipse lies inside it: a twentieth of a
// pixel at a radius of 100, for 100 vertices.
inline constexpr double kCurveError = 5e-4;

// Share of the area. Pieces whose areas differ from their shape's by more than this, beyond rounding, are a bug.
inline constexpr double kAreaCheck = 1e-9;

// Multiples of a seam's width. How far a corner may land from where it was after its outline is grown and shrunk again.
inline constexpr double kOffsetNoise = 64;

// Share of the largest coordinate. What rounding to float32, and an engine's arithmetic in it, may do to a length.
inline constexpr double kFloatRounding = 0x1p-21;

// Share of a measured deviation that the search for it may overshoot by: finer than a report prints.
inline constexpr double kDeviationSearch = 1e-11;

// Scene units. How far a shape may stray from its snapshot, unless the suite says otherwise: above the float32
// rounding of a level some thousands of pixels across, and far below any edit.
inline constexpr double kDefaultSnapshot = 1e-3;

// Scene units. What storing two coordinates with 9 decimals may put between them.
inline constexpr double kStoredRounding = 2e-9;

// Share of a cell. A changed area that reaches less far into a cell than this only lines its edge.
inline constexpr double kCellInset = 1e-4;

// Share of how far one shape sticks out of another that the search for it may fall short by.
inline constexpr double kOverhangPrecision = 1e-7;

// The same for the surfaces of 3D shapes, where the work along a ridge grows as this shrinks.
inline constexpr double kSurfacePrecision = 1e-3;

// Lint takes a gap or a step for a slip of the hand up to this share of the smaller part's size, and up to this many
// scene units: one pixel beside a 16-pixel tile or anything larger.
inline constexpr double kSlipShare = 1.0 / 16;
inline constexpr double kWidestSlip = 1;

// Multiples of a gap's width or a step's height. The edges beside it are at least this long; else it is just detail.
inline constexpr double kJointRun = 4;

// Cosines. The sides of a gap are parallel within 3 degrees. The edges at a step run the same way within 60, which
// takes in a ramp that misses its floor.
inline constexpr double kGapParallel = 0.9986;
inline constexpr double kStepAligned = 0.5;

// Share of its length. An area that is on average no wider than this may be a sliver.
inline constexpr double kSliverShare = 0.01;

// Share of the contact tolerance by which a body's reach may go into a blocker. The rest is room for a path's rounding.
inline constexpr double kReachInset = 7.0 / 8;

// Multiples of that inset. A body is made this thick, so that it cannot pass a seam, and a corner of its region is
// moved this far at most to a round number. A start that touches a blocker looks the second far for free space.
inline constexpr double kThinnestBody = 4;
inline constexpr double kReachSnap = 16;

// In choosing which gap to call the leak: the most of a side of the level that a hole in it takes, the least of the
// level that a wall runs along, and how many times wider than a door the leak may be.
inline constexpr double kHoleShare = 0.34;
inline constexpr double kWallShare = 0.25;
inline constexpr double kLeakRatio = 4;

// Share of the radius. The farthest that the hull standing for a stretched sphere or capsule lies inside it, for about
// a thousand vertices.
inline constexpr double kCurveError3 = 6e-3;

// Degrees between the vertices of the hull standing for a tapered capsule, which lies at most 0.8% of the radius
// inside.
inline constexpr int kTaperedCapsuleStep = 10;

// Share of the largest coordinate. A hull thinner than this is stretched while Qhull works on it.
inline constexpr double kThinHull = 1e-4;

// Radians. Sides of one Minkowski difference whose normals agree this closely are one side.
inline constexpr double kSameAxis = 1e-12;

// Multiples of the rounding error. As kSeamWidth, but far enough from a mesh to tell its inside from its outside.
inline constexpr double kSeamWidth3 = 16;

// Radians. A groove in a 3D shape that is narrower than about this is closed, like a seam.
inline constexpr double kNarrowestGroove = 1e-3;

// Share of a triangle's size by which the seed of a cell keeps clear of its edges; it is a tenth as far behind it.
inline constexpr double kSeedInset = 1e-3;

// The least share of a triangle's distance at which its own plane may pass the seed of a cell.
inline constexpr double kWallClearance = 0.05;

// The squared sine of an angle at which a plain cross product has lost a digit.
inline constexpr double kThinTriangle = 1e-2;

// Share of the diagonal of a mesh's open edges. A crack this narrow is left by float32, and closing mends it.
inline constexpr double kMeshCrack = 1e-6;

// Share of a rim's size. Rims that lie in one plane to within this may be the outline and the holes of one cap.
inline constexpr double kFlatRim = 1e-3;

// What tells a true sheet from a solid with holes. Share of its size: it would be no thicker than this on average.
// Share of its area: holes up to this are always capped, which takes in a cube without a side. Sine: it leaves its
// caps at less than 30 degrees on average.
inline constexpr double kSheetThickness = 1e-5;
inline constexpr double kSmallHoles = 0.25;
inline constexpr double kSheetRise = 0.5;

// Share of a mesh's diagonal. Points this close to a cutting plane are on it: a face that was flat before it was
// turned and stored in float32, or with six decimals, still is.
inline constexpr double kFlatFace = 4e-6;

// Shares of the deviation that hulls are allowed. A hull thinner than the first is made as thick as the second, since
// engines refuse flat ones. The search keeps within the third, which leaves room for that and for float32.
inline constexpr double kFlatHull = 0.01;
inline constexpr double kSheetHull = 0.1;
inline constexpr double kProvableShare = 0.99;

// Shares of a mesh's diagonal. A hull that strays less than the first fits exactly, but for the rounding of a turned
// mesh; a bound is not tightened below the second, and no deviation below the third can be asked for. A hull is
// flat only if it is thinner than the fourth. Hulls are compared with a skin as thick as the fifth, so that flat ones
// differ too.
inline constexpr double kFittingHull = 4e-5;
inline constexpr double kExactHull = 1e-11;
inline constexpr double kFinestHulls = 1e-6;
inline constexpr double kFlatPart = 1e-4;
inline constexpr double kHullSkin = 5e-4;

// Cosine. Normals this close, under 3 degrees, may be those of one flat face, or of two that look at each other.
inline constexpr double kAlikeNormals = 0.999;

// Multiples of the deviation that hulls are allowed. Faces this long and this far apart are the sides of an opening.
inline constexpr double kOpeningHeight = 8;
inline constexpr double kOpeningWidth = 4;

// Cosine. Faces that meet at under 50 degrees may be facets of one round hollow.
inline constexpr double kGentleBend = 0.64;

// Share of a hull's true deviation that the reported bound aims to exceed it by at most.
inline constexpr double kHullBoundSlack = 0.03;

// Added to a sine that is divided by: too small to change any but zero, and too large for the quotient to overflow.
inline constexpr double kLeastRate = 0x1p-500;

// One plus the cosine of a turn. An offset cuts off a corner sharper than this, about 23 degrees, since it would reach
// more than five times as far as its edges.
inline constexpr double kLeastBluntness = 2.0 / (5 * 5);

// Multiples of the least thickness that an engine takes. A sliver is made this thick, to stay clear of that limit.
inline constexpr double kThickeningHeadroom = 1.01;

// Share of that thickness. Ways to thicken a sliver that stray as far as each other, to within this, are equally good.
inline constexpr double kLikeStray = 1e-3;

// Share of a connected area. If thickening adds more, the shape is too fine for the engine and its user should know.
inline constexpr double kNotableThickening = 0.1;

// Scene units. Results have 9 decimals, so a message says 0 for less than the first. A picture smaller than the second
// would not show in its rulers' numbers, and is drawn as a point.
inline constexpr double kPrintedZero = 5e-10;
inline constexpr double kSmallestFrame = 1e-9;

// Share of a picture's width: a face must stand this far in front of another to hide it, and an area that is no thicker
// is not drawn. It is far below a pixel, and above the rounding of a mesh stored in floats.
inline constexpr double kHiddenInPicture = 1e-6;

// Share of a cell of the depth search's bit sets, on each side, that may stick out of its piece: a tile's edge is on a
// cell's only to rounding.
inline constexpr double kBitCellInset = 1.0 / 16;

}  // namespace collide::tolerance
