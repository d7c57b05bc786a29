#include "scene/collider_names.hpp"

#include "support/text.hpp"

namespace collide {

std::optional<ColliderName> parse_collider_name(std::string_view name) {
    for (const std::string_view prefix : {"UCX_", "UBX_", "USP_", "UCP_"}) {
        if (!name.starts_with(prefix)) continue;
        return ColliderName{prefix == "UCX_" ? ColliderForm::hull_per_shell : ColliderForm::as_drawn,
                            std::string(name.substr(prefix.size()))};
    }
    // Blender numbers a copy `.001`, which Godot turns into `_001`.
    const std::string bare = lower_case(name.substr(0, name.find_last_not_of("0123456789._ ") + 1));
    for (const std::string word : {"convcolonly", "colonly", "convcol", "col"}) {
        const bool at_end = bare.ends_with('-' + word) || bare.ends_with('_' + word);
        const std::size_t mark = at_end ? bare.size() - word.size() - 1 : bare.find('$' + word);
        if (mark == std::string::npos) continue;
        return ColliderName{word.starts_with("conv") ? ColliderForm::hull : ColliderForm::as_drawn,
                            std::string(name.substr(0, mark)), !word.ends_with("only")};
    }
    return std::nullopt;
}

}  // namespace collide
