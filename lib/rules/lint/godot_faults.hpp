// Faults that only a Godot scene can have, and which of the others matter in one.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rules/finding.hpp"

namespace collide {

namespace godot {
class FileCache;
}

// Whether the reader's note is about a node that was meant to collide, and so is lint's to report.
bool is_inert_shape(const Diagnostic& note);

// Those notes. Their ids are no shape's.
Findings find_inert_shapes(const Scene& scene);

Findings find_uneven_scales(const Scene& scene);

// Areas that look only at layers that nothing in the scene's project is on. Throws Error.
Findings find_blind_areas(const Scene& scene, godot::FileCache& files);

// False for a fault that Godot's way of using the shape makes harmless. `other` may be null.
bool matters_in_godot(std::string_view code, const Shape& shape, const Shape* other);

// Moves a finding about a Godot shape's own form to where that is written.
void point_at_form(Diagnostic& finding, const Shape& shape);

// Instances and the moments of animations repeat what is written once. This keeps the first finding about it.
class RepeatFilter {
public:
    void drop_repeats(const Scene& scene, Findings& findings);

private:
    std::set<std::vector<std::string>> said_;
};

}  // namespace collide
