// Every limit on input and on work. docs/limits.md lists them; passing one is the error `limit-exceeded` unless its
// comment says otherwise. Work limits count steps, never time, so that results repeat.
#pragma once

#include <cstddef>

namespace collide::limits {

// ---- Reading

// The size of any coordinate, as written and once placed. Doubles still resolve a ten-thousandth of a unit here.
inline constexpr double kCoordinate = 1e12;

// Bytes in one file, or in one scene of a stream.
inline constexpr std::size_t kFileBytes = std::size_t{1} << 31;

// Levels of JSON lists and objects, or of XML elements.
inline constexpr std::size_t kDocumentNesting = 256;

// Levels of shapes within shapes, through parts, tiles, prototypes and imports; and of Tiled groups.
inline constexpr std::size_t kShapeNesting = 64;

// Levels of files that import files.
inline constexpr std::size_t kImportNesting = 16;

// Shapes that the imports of one scene bring in, at all levels together, and their vertices.
inline constexpr std::size_t kImportedShapes = 1'000'000;
inline constexpr std::size_t kImportedVertices = 10'000'000;

// Bytes of ids and properties that shapes take from imports, prototypes, layers, tiles and templates.
inline constexpr std::size_t kCopiedText = std::size_t{1} << 28;

// Cells in all the tilemaps, tile layers and images of one scene. It also bounds decompression, at 4 bytes a cell.
inline constexpr std::size_t kCells = std::size_t{1} << 27;

// Pixels in one image: 8192 by 8192.
inline constexpr std::size_t kImagePixels = std::size_t{1} << 26;

// Shapes and parts made from one editor file: slices held over frames, cells of a sheet, tiles that fit no grid.
inline constexpr std::size_t kGeneratedShapes = 2'000'000;

// ---- Preparing

// Vertices in a scene once instances and tiles are laid out.
inline constexpr std::size_t kExpandedVertices = 50'000'000;

// Bytes in the ids of a scene's shapes, all together: what a 32-bit offset reaches.
inline constexpr std::size_t kIdBytes = 0xFFFFFFFF;

// Places where the edges of one polygon cross.
inline constexpr std::size_t kSelfCrossings = 250'000;

// ---- Contacts

// Pairs of shapes whose bounds meet: this many, or this many for each shape if that is more.
inline constexpr std::size_t kCandidatePairs = 10'000'000;
inline constexpr std::size_t kCandidatePairsPerShape = 16;

// Steps in the search for one pair's shortest translation. Past it the contact is marked as not exact.
inline constexpr std::size_t kDepthSteps = 150'000'000;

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

// ---- Queries

// One line of `query`'s input.
inline constexpr std::size_t kQuestionBytes = 64'000'000;

// ---- Suites

// Steps in the search for how far one shape sticks out of another.
inline constexpr std::size_t kOverhangSteps = 2'000'000;

// Globs that the braces in one glob stand for.
inline constexpr std::size_t kGlobAlternatives = 1024;

// Pictures in an HTML report, for one check and in all. Later findings are listed without one.
inline constexpr std::size_t kPicturesPerCheck = 12;
inline constexpr std::size_t kPicturesPerReport = 500;

// ---- 3D

// Vertices in a 3D scene once instances are laid out; each corner of a mesh's face counts as one.
inline constexpr std::size_t kExpandedVertices3 = 30'000'000;

// As kDepthSteps, for each of the three stages of the 3D search.
inline constexpr std::size_t kDepthSteps3 = 1'000'000;

}  // namespace collide::limits
