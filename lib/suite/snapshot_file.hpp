// Snapshots as files, as docs/reference/snapshots.md describes them.
#pragma once

#include <string>
#include <string_view>

#include "rules/snapshot/snapshot.hpp"

namespace collide {

inline constexpr std::string_view kSnapshotFormat = "collide-snapshot/1";
inline constexpr std::string_view kSnapshotExtension = ".snap";

// One shape or contact to a line, and one vertex to a line in a long outline.
std::string snapshot_text(const Snapshot& snapshot);

// Throws Error.
Snapshot read_snapshot(const std::string& path);

// Whether the file starts as a snapshot of any version does.
bool is_snapshot_file(const std::string& path);

}  // namespace collide
