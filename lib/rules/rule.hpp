// The rules that a suite can hold, as docs/reference/suites.md describes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "readers/read.hpp"
#include "rules/file_pattern.hpp"
#include "rules/lint/lint.hpp"
#include "scene/selector.hpp"

namespace collide {

// ---- Between the shapes of `a` and those of `b`

struct NoOverlap {
    double depth = 0;  // allowed
};

struct NoContact {};

struct Clearance {
    double distance = 0;
};

struct MustTouch {
    double within = 0;
    bool any = false;  // one shape of `a` is enough
};

struct MustOverlap {
    double depth = 0;  // at least
    bool any = false;
};

struct Inside {
    double overhang = 0;  // allowed
};

struct NoTunnelling {
    std::optional<Vec3> motion;  // of the shapes of `a`, in place of their own
};

// ---- About the shapes of `of`

enum class Per : std::uint8_t { piece, shape, space, file };

struct MaxPieces {
    std::size_t limit = 0;
    Per per = Per::shape;
    BakeOptions bake;
};

struct MaxVertices {
    std::size_t limit = 0;
    Per per = Per::shape;
};

struct SizeRange {
    Vec3 least;
    Vec3 most = Vec3::all(kInfinity);
    Interval area{0, kInfinity};
};

struct Exists {
    std::size_t least = 1;
    std::size_t most = SIZE_MAX;
    Per per = Per::file;
};

struct FitsSprite {
    std::optional<double> max_outside;  // share of the opaque pixels
    std::optional<double> max_empty;    // share of the hitbox
    // With neither of these two, the input must say where its pixels are.
    std::optional<Selector> sprite;
    FilePattern image;
    Vec2 position;     // of a frame's top left corner
    ReadOptions read;  // the test's, with the rule's own alpha and frame size
};

struct LengthOrShare {
    double amount = 0;
    bool is_share = false;  // of the diagonal of the meshes' bounds
};

struct FitsMesh {
    LengthOrShare distance;        // of a collider outside the meshes
    LengthOrShare overhang;        // of a mesh outside the colliders
    std::optional<Selector> mesh;  // without it, the solids that are no colliders
    FilePattern model;             // the file that holds the meshes, if not the colliders' own
    bool finds_colliders = false;  // the rule has no `of`, so sensors are left out
};

// ---- About a body that starts at each shape of `from`, which is `a`. The shapes of `to` are `b`.

struct Walk {
    std::optional<Part> body;          // without it, each start's own shape
    std::optional<Selector> blockers;  // without it, the solids
    bool within_levels = false;        // the levels' own bounds block too
};

struct Reachable {
    Walk walk;
    bool any = false;  // one start is enough for each target
};

struct Enclosed {
    Walk walk;
};

using RuleSpec = std::variant<NoOverlap, NoContact, Clearance, MustTouch, MustOverlap, Inside, NoTunnelling, MaxPieces,
                              MaxVertices, SizeRange, Exists, FitsSprite, FitsMesh, Reachable, Enclosed, LintOptions>;

// Null unless the rule is one of those.
const Walk* walk_of(const RuleSpec& spec);

struct RuleInput;

Findings check(const NoOverlap& spec, const RuleInput& input);
Findings check(const NoContact& spec, const RuleInput& input);
Findings check(const Clearance& spec, const RuleInput& input);
Findings check(const MustTouch& spec, const RuleInput& input);
Findings check(const MustOverlap& spec, const RuleInput& input);
Findings check(const Inside& spec, const RuleInput& input);
Findings check(const NoTunnelling& spec, const RuleInput& input);
Findings check(const MaxPieces& spec, const RuleInput& input);
Findings check(const MaxVertices& spec, const RuleInput& input);
Findings check(const SizeRange& spec, const RuleInput& input);
Findings check(const Exists& spec, const RuleInput& input);
Findings check(const FitsSprite& spec, const RuleInput& input);
Findings check(const FitsMesh& spec, const RuleInput& input);
Findings check(const Reachable& spec, const RuleInput& input);
Findings check(const Enclosed& spec, const RuleInput& input);
Findings check(const LintOptions& spec, const RuleInput& input);

struct Rule {
    std::string code;  // as the suite names it, and the code of its findings
    RuleSpec spec;
    Selector a;                 // or `of`
    std::optional<Selector> b;  // without it, the shapes of `a` are tested against each other
    bool allow_empty = false;   // having nothing to test is no failure
    bool per_level = false;     // it must hold within each level
    bool masks = false;         // only the pairs that an engine would test count
};

// The code of the finding that a rule gives when it has nothing to test.
inline constexpr const char* kNothingTested = "nothing-tested";

// Empty if the rule holds. Throws Error past a limit, or if a sprite cannot be read.
Findings check_rule(const Rule& rule, const PreparedScene& prepared);

}  // namespace collide
