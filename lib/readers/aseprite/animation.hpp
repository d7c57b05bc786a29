// What Aseprite's own files and its JSON have in common: frames, tags and slices.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "readers/editor_scene.hpp"

namespace collide::aseprite {

struct SliceKey {
    std::size_t frame = 0;
    Vec2 corner;
    Vec2 size;
    std::optional<Vec2> pivot;
    std::optional<std::pair<Vec2, Vec2>> center;  // the corner and size of a nine-patch's middle
    SourceLocation place;
};

struct Slice {
    std::string name;
    Properties properties;
    std::vector<SliceKey> keys;  // by frame, at most one for each
};

struct Tag {
    std::string name;
    std::size_t first = 0;
    std::size_t last = 0;
    SourceLocation place;
};

struct Animation {
    std::vector<std::optional<double>> durations;  // one for each frame
    std::vector<Tag> tags;
    std::vector<Slice> slices;
};

// Collects shapes in any order, and gives them frame by frame. Each frame is a space.
class FrameShapes {
public:
    FrameShapes(const Animation& animation, const Source& source);

    // One shape for each frame from `first` to before `end`. `label.id` lacks the frame's number.
    void add(std::size_t first, std::size_t end, ShapeLabel label, Part part, Properties properties);

    // A rect for each frame in which a slice shows, on the untrimmed canvas.
    void add_slices(const std::vector<Slice>& slices);

    Scene finish() const;

private:
    struct Entry {
        ShapeLabel label;
        Part part;
        Properties properties;
    };

    struct Frame {
        Properties properties;
        std::vector<std::size_t> entries;
    };

    const Source& source_;
    std::vector<Entry> entries_;
    std::vector<Frame> frames_;
};

}  // namespace collide::aseprite
