// Every limit on input and on work. docs/reference/limits.md lists those that a user can meet; passing one is the error
// `limit-exceeded` unless its comment says otherwise. Work limits count steps, never time, so that results repeat.
// It includes nothing of ours, so every layer above lib/platform may use it.
#pragma once

#include <cstddef>

namespace collide::limits {

// ---- Reading

// The size of any coordinate, as written and once placed. Doubles still resolve a ten-thousandth of a unit here.
inline constexpr double kCoordinate = 1e12;

// Bytes in one file, or in one scene of a stream.
inline constexpr std::size_t kFileBytes = std::size_t{1} << 31;

// Bytes in a path that one file gives for another. Past it the error is `bad-value`.
inline constexpr std::size_t kPathBytes = 4096;

// Levels of JSON lists and objects, or of XML elements.
inline constexpr std::size_t kDocumentNesting = 256;

// Levels of shapes within shapes, through parts, tiles, prototypes and imports; and of Tiled groups and classes.
inline constexpr std::size_t kShapeNesting = 64;

// Steps in matching a Tiled world's pattern against one name.
inline constexpr unsigned kPatternSteps = 100'000;

// Levels of files that import files.
inline constexpr std::size_t kImportNesting = 16;

// Shapes that the imports of one scene bring in, at all levels together, and their vertices.
inline constexpr std::size_t kImportedShapes = 1'000'000;
inline constexpr std::size_t kImportedVertices = 10'000'000;

// Bytes of ids and properties that shapes take from imports, prototypes, layers, tiles and templates.
inline constexpr std::size_t kCopiedText = std::size_t{1} << 28;
inline constexpr std::size_t kBytesPerProperty = 32;  // counted besides its name and value

// Cells in all the tilemaps, tile layers and images of one scene. It also bounds decompression, at 4 bytes a cell.
inline constexpr std::size_t kCells = std::size_t{1} << 27;

// Pixels in one image: 8192 by 8192.
inline constexpr std::size_t kImagePixels = std::size_t{1} << 26;

// Shapes and parts made from one editor file: slices held over frames, cells of a sheet, tiles that fit no grid.
inline constexpr std::size_t kGeneratedShapes = 2'000'000;
inline constexpr std::size_t kVerticesPerGeneratedShape = 16;  // these count as one more, for their memory

// Values in one of Godot's text files.
inline constexpr std::size_t kGodotValues = 10'000'000;
inline constexpr std::size_t kNumbersPerGodotValue = 8;  // in a vector or a packed array, these count as one

// Nodes in a Godot scene once its instances are laid out, and again in all the poses of its animations together.
inline constexpr std::size_t kGodotNodes = 1'000'000;
inline constexpr std::size_t kPosedGodotNodes = 20'000'000;
inline constexpr std::size_t kPropertiesPerGodotNode = 16;  // these count as one more

// Corners of triangles that are read from one glTF model. A mesh counts once, and again for each pose; a corner counts
// again for each morph target and each four joints that move it.
inline constexpr std::size_t kModelElements = 30'000'000;

// Bytes that a glTF model's meshopt data unpacks to.
inline constexpr std::size_t kUnpackedModelBytes = std::size_t{1} << 30;

// Godot textures within textures.
inline constexpr std::size_t kGodotTextureDepth = 16;

// Shapes in a Godot scene whose animations a starter suite guards. Each key time repeats them all in the snapshot.
inline constexpr std::size_t kStarterAnimatedShapes = 12;

// Past these nothing is refused. Unknown keys that get a warning each, which keeps a file of nothing but them cheap;
// and names in `ignore` that are compared with every layer for a near miss.
inline constexpr std::size_t kNamedStrayKeys = 50;
inline constexpr std::size_t kDoubtedLayers = 32;

// ---- Preparing

// Vertices in a scene once instances and tiles are laid out.
inline constexpr std::size_t kExpandedVertices = 50'000'000;
inline constexpr std::size_t kCellsPerVertex = 64;  // how a reader counts a grid, whose full cells merge

// Bytes in the ids of a scene's shapes, all together: what a 32-bit offset reaches.
inline constexpr std::size_t kIdBytes = 0xFFFFFFFF;

// Places where the edges of one polygon cross.
inline constexpr std::size_t kSelfCrossings = 250'000;

// Passes of noding, each snapping twice as far as the last. Needing more is an `internal-error`.
inline constexpr int kNodingPasses = 24;

// Passes of an outline through one vertex that each is compared with, for the warning that it crosses itself there.
inline constexpr std::size_t kPassesThroughVertex = 64;

// Threads that can be asked for.
inline constexpr unsigned kThreads = 1024;

// ---- Contacts

// Pairs of shapes whose bounds meet: this many, or this many for each shape if that is more.
inline constexpr std::size_t kCandidatePairs = 10'000'000;
inline constexpr std::size_t kCandidatePairsPerShape = 16;

// Among long slanted shapes only pairs whose oriented boxes meet count. Tests of two such boxes, for each pair allowed.
inline constexpr std::size_t kBoxTestsPerPair = 16;

// Steps in the search for one pair's shortest translation. Past it the contact is marked as not exact.
inline constexpr std::size_t kDepthSteps = 150'000'000;

// Ends of curves that may be taken as one joint. Among more, a crossing is not put down to the joint.
inline constexpr std::size_t kCurveEndsAtJoint = 12;

// How long the search looks on for a deeper pair of pieces to start from, in steps; and in 3D, in pairs. Past these it
// starts from the deepest so far.
inline constexpr std::size_t kDeeperPairSteps = 4000;
inline constexpr std::size_t kComparedPiecePairs3 = 4096;

// ---- Baking. Past these the result is still right, but may have more pieces than it needs.

// An outline without holes is cut into the fewest pieces up to the first number of vertices, and up to the second if
// that takes no more than so many steps.
inline constexpr std::size_t kOptimalVertices = 256;
inline constexpr std::size_t kTriedOptimalVertices = 1024;
inline constexpr std::size_t kOptimalSteps = 2'000'000;

// A face with more vertices than this is improved in one quick round.
inline constexpr std::size_t kWideWindowVertices = 50'000;

// Crossings of the chords that the fewest rectangles are chosen from. A tile grid has at most one for each cell.
inline constexpr std::size_t kChordCrossings = 64'000'000;

// Times that simplifying goes back to the vertices that others had blocked.
inline constexpr int kSimplifyRetries = 4;

// Halvings in one search for a deviation, and more for each triangle that it starts from. Past it the result is too
// high.
inline constexpr std::size_t kDeviationSteps = 10'000;
inline constexpr std::size_t kDeviationStepsEach = 100;

// Files that --split makes of one input, and files that one shape goes into.
inline constexpr std::size_t kSplitFiles = 10'000;
inline constexpr std::size_t kSplitValues = 64;

// Of a value in a file's name. Systems allow 255, and engines add suffixes of their own.
inline constexpr std::size_t kFileNameBytes = 120;

// ---- Queries

// One line of `query`'s input.
inline constexpr std::size_t kQuestionBytes = 64'000'000;

// For one body's reach: vertices of the blockers once it has grown them, pairs of their pieces within a body of each
// other, and the steps, nesting and cells of cutting up the space between them.
inline constexpr std::size_t kReachVertices = 50'000'000;
inline constexpr std::size_t kReachPairs = 20'000'000;
inline constexpr std::size_t kReachSteps = 1'000'000'000;
inline constexpr std::size_t kReachDepth = 500;
inline constexpr std::size_t kReachCells = 20'000'000;

// Past these a failure says less: places on a way out that are searched for its gaps, cut-off targets of one rule that
// get their tightest place, and regions beside one target that are tried for it.
inline constexpr double kLeakSamples = 8192;
inline constexpr std::size_t kTargetsExplained = 200;
inline constexpr std::size_t kRegionsExplained = 8;

// ---- Suites

// Steps in the search for how far one shape sticks out of another.
inline constexpr std::size_t kOverhangSteps = 2'000'000;
inline constexpr std::size_t kOverhangStepsEach = 100;  // more, for each face of a 3D shape

// Globs that the braces in one glob stand for.
inline constexpr std::size_t kGlobAlternatives = 1024;

// ---- Reports and pictures. Past these they show less.

// Layers for which a starter suite writes a rule each.
inline constexpr std::size_t kStarterLayerRules = 8;

// Lint findings that a starter suite's test lists one by one.
inline constexpr std::size_t kStarterExceptions = 16;

// Pictures in an HTML report, for one shape, for one file and in all. Later findings are listed without one.
inline constexpr std::size_t kPicturesPerShape = 25;
inline constexpr std::size_t kPicturesPerFile = 60;
inline constexpr std::size_t kPicturesPerReport = 500;

// Findings of one check in a table, since a suite may have thousands of checks.
inline constexpr std::size_t kFindingsShown = 10;

// Shapes in a bake's summary: of a single output, and of each of several.
inline constexpr std::size_t kBakeRowsShown = 20;
inline constexpr std::size_t kBakeRowsShownInBatch = 3;

// Different warnings of a stream of questions that are also shown beside its answers.
inline constexpr std::size_t kQueryWarningsShown = 20;

// Changed places of one shape in the table of a suite or in an annotation, and cells spelled out for one place.
inline constexpr std::size_t kPlacesShown = 20;
inline constexpr std::size_t kCellsShown = 8;

// Contacts spelled out in the line that sums up those of one change.
inline constexpr std::size_t kContactsInSummary = 2;

// Cells listed for the places of one shape. Places that would pass it have none.
inline constexpr std::size_t kChangedCells = 1'000'000;

// Characters of a shape's name, and of its class, in its label.
inline constexpr std::size_t kLabelCharacters = 60;

// Pairs of pieces in an explanation, and axes in the table for each. 3D pieces with more pairs of edges than the third
// show only the edge axis that decides.
inline constexpr std::size_t kExplainedPairs = 4;
inline constexpr std::size_t kExplainedAxes = 16;
inline constexpr std::size_t kExplainedEdgePairs = 4096;

// Pieces of a 3D shape that are drawn as one outline, and edges drawn of one piece: with more it looks round.
inline constexpr std::size_t kPiecesUnitedInPicture = 20'000;
inline constexpr std::size_t kEdgesDrawn = 96;

// Pairs of faces whose bounds meet in an angled view, for which it is worked out where each hides the other.
inline constexpr std::size_t kFacetPairs = 2'000'000;

// Bytes of one scene's sprites in a page.
inline constexpr std::size_t kImageBytesInPage = 32'000'000;

// ---- 3D

// Vertices in a 3D scene once instances are laid out; each corner of a mesh's face counts as one.
inline constexpr std::size_t kExpandedVertices3 = 30'000'000;

// As kDepthSteps, for each of the three stages of the 3D search.
inline constexpr std::size_t kDepthSteps3 = 1'000'000;

// Corners of a rim whose cap has the least area, and rims that are tried as holes in one cap. Past these it is still
// closed, by a cap that may be larger.
inline constexpr std::size_t kRimCorners = 160;
inline constexpr std::size_t kRimHoles = 64;

// Convex hulls that one mesh is cut into before they are merged, and vertices of a hull unless more are asked for:
// with these it has at most 252 triangles, which every engine takes.
inline constexpr std::size_t kHullsPerMesh = 4000;
inline constexpr unsigned kHullVertices = 128;

// Cells in the proof for one hull, which is cut if it needs more; and in making the bound that is reported tight.
inline constexpr std::size_t kHullProofCells = 200'000;
inline constexpr std::size_t kHullBoundCells = 4000;

// Steps in looking for fewer hulls for one mesh, after which those that it has stand.
inline constexpr std::size_t kFewerHullsSteps = 1'000'000;

// Hulls that fit exactly are preferred at the price of one more in this many. They are looked for only up to the second
// number, and if the mesh has at most the third of triangles for each.
inline constexpr std::size_t kHullsPerExtraExactHull = 4;
inline constexpr std::size_t kExactHulls = 24;
inline constexpr std::size_t kExactHullTriangles = 200;

// Vertices of a model's convex collider that is tested for being convex already. A larger one becomes their hull.
inline constexpr std::size_t kConvexColliderVertices = 256;

// Walls of one convex cell inside a mesh. Past it the depth search goes on without that cell.
inline constexpr std::size_t kCellWalls = 64;

// Rounds of searches that close in on their answer, after which the last one stands. Closest points circle only by
// rounding, a cast at least halves its gap in each round, and a sphere needs many only round other spheres.
inline constexpr int kClosestRounds = 64;
inline constexpr int kCastRounds = 100;
inline constexpr int kSphereRounds = 1000;

// Past these an even sample is taken: touching pairs of pieces that propose a contact's normal, since a wide contact
// repeats a few, and faces of a hull that a fitted box is laid against, since a large hull is round.
inline constexpr std::size_t kRestingPairs = 64;
inline constexpr std::size_t kBoxFacesTried = 512;

}  // namespace collide::limits
