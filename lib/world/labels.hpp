// The names and attributes of a scene's shapes, packed, so that the scene itself can be let go once it is prepared.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/hints.hpp"
#include "scene/what.hpp"
#include "support/memory.hpp"

namespace collide {

class Labels {
public:
    // How many bytes may be read from the start of any id, however short it is.
    static constexpr std::size_t kPadding = 16;

    // Throws Error past limits::kIdBytes.
    explicit Labels(const std::vector<Shape>& shapes);

    std::size_t size() const { return entries_.size() - 1; }
    std::string_view id(std::size_t shape) const {
        return {id_text_.data() + entries_[shape].id_start, entries_[shape + 1].id_start - entries_[shape].id_start};
    }

    // One after another, with nothing between them.
    std::string_view all_ids() const { return {id_text_.data(), id_text_.size()}; }

    // Indices into layers() and spaces(), which are in order of first use.
    std::uint32_t layer_number(std::size_t shape) const { return groups_[entries_[shape].group].layer; }
    std::uint32_t space_number(std::size_t shape) const { return groups_[entries_[shape].group].space; }
    const std::vector<std::string>& layers() const { return layers_; }
    const std::vector<std::string>& spaces() const { return spaces_; }
    const std::string& layer(std::size_t shape) const { return layers_[layer_number(shape)]; }
    const std::string& space(std::size_t shape) const { return spaces_[space_number(shape)]; }

    const ShapeAttributes& attributes(std::size_t shape) const { return *groups_[entries_[shape].group].attributes; }

    // It refers to these labels.
    ShapeList shapes() const;

    bool any_motion() const { return any_motion_; }

    // The index of the shape with this id. Throws Error, suggesting a near miss, if there is none.
    std::uint32_t find(std::string_view wanted) const;

    // Starts loading what id() and layer() will read; a report visits shapes in no order.
    void prefetch_entry(std::size_t shape) const { prefetch(&entries_[shape]); }
    void prefetch_id(std::size_t shape) const { prefetch(id(shape).data()); }

private:
    struct Entry {
        std::uint32_t id_start;
        std::uint32_t group;
    };

    struct Group {
        std::uint32_t layer;
        std::uint32_t space;
        std::shared_ptr<const ShapeAttributes> attributes;
    };

    BigArray<Entry> entries_;  // one more marks the end of the last id
    BigArray<char> id_text_;
    std::vector<Group> groups_;
    std::vector<std::string> layers_;
    std::vector<std::string> spaces_;
    bool any_motion_ = false;
};

// A warning if the WHAT matches no shape: a slip there would hide every result.
std::optional<Diagnostic> unmatched_what(const Labels& labels, const std::string& what);

}  // namespace collide
