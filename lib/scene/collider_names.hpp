// The names by which Godot's and Unreal's importers take a model's node for a collider.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace collide {

// The layer of a model's colliders.
inline constexpr const char* kColliderLayer = "collision";

enum class ColliderForm : std::uint8_t {
    as_drawn,
    hull,            // one around the whole mesh
    hull_per_shell,  // one around each connected part
};

struct ColliderName {
    ColliderForm form = ColliderForm::as_drawn;
    std::string stem;      // without the mark, and whatever follows one of Godot's
    bool visible = false;  // it is its own render mesh
};

// Godot: `-col`, `-convcol`, `-colonly` or `-convcolonly` at the end, in any letter case and before any number, with
// `_` or `$` for `-`. Unreal: `UCX_`, `UBX_`, `USP_` or `UCP_` at the start.
std::optional<ColliderName> parse_collider_name(std::string_view name);

}  // namespace collide
