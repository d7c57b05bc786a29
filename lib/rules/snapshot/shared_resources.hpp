// In Godot a copied node keeps the shape resource of its original, so resizing one resizes all, often unnoticed.
#pragma once

#include <span>

#include "rules/results.hpp"

namespace collide {

// A shape that is in both versions.
struct ShapeChange {
    const SnapshotShape* old = nullptr;
    const SnapshotShape* now = nullptr;
    Findings* findings = nullptr;
};

// Where several nodes share a resource and all changed in form, the first one's finding names the others, and theirs
// name it. Nodes that were scaled together are left alone.
void name_sharers(std::span<const ShapeChange> changes, double tolerance);

// Where changes of form in several scenes point to one line of a resource file, the first names those of the others.
void name_sharers_across_files(std::span<CheckResult> checks);

}  // namespace collide
