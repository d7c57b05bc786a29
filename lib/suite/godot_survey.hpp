// What a first suite should guard among a folder's Godot files.
#pragma once

#include <string>
#include <vector>

#include "rules/finding.hpp"

namespace collide {

struct GodotFile {
    std::string file;  // from the suite's folder
    bool has_shapes = false;
    bool is_animated = false;  // a small scene, such as a character, whose animations change its shapes
    std::optional<Diagnostic> failure;
    Findings findings;
};

struct GodotSurvey {
    std::string glob;                   // of every scene
    std::vector<GodotFile> files;       // every scene, and the resources that have shapes or cannot be read
    std::vector<std::string> projects;  // globs of the folders that hold project.godot, from the suite's
    std::vector<std::string> ignored;   // the same for add-ons, and for folders that hold .gdignore
};

GodotSurvey survey_godot(const std::string& folder, const std::string& suite_folder);

}  // namespace collide
