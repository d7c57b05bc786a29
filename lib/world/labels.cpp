#include "world/labels.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "scene/limits.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::size_t kLabelBlock = 8192;

// What one block of shapes needs from the others before it can be packed.
struct LabelBlock {
    std::string ids;
    std::vector<const Shape*> runs;  // the first of each run of shapes that share their attributes
    std::vector<std::uint32_t> group_of_run;
    std::uint32_t id_start = 0;
};

class Numbering {
public:
    explicit Numbering(std::vector<std::string>& names) : names_(names) {}

    std::uint32_t number_of(const std::string& name) {
        if (names_.size() == 1 && names_[0] == name) return 0;
        const auto [entry, added] = numbers_.try_emplace(name, static_cast<std::uint32_t>(names_.size()));
        if (added) names_.push_back(name);
        return entry->second;
    }

private:
    std::vector<std::string>& names_;
    std::unordered_map<std::string_view, std::uint32_t> numbers_;
};

}  // namespace

Labels::Labels(const std::vector<Shape>& shapes) : entries_(shapes.size() + 1) {
    std::vector<LabelBlock> blocks(block_count(shapes.size(), kLabelBlock));
    parallel_blocks(shapes.size(), kLabelBlock, [&](Block range) {
        LabelBlock block;
        for (std::size_t i = range.begin; i < range.end; ++i) {
            if (i == range.begin || shapes[i].shared_attributes != shapes[i - 1].shared_attributes)
                block.runs.push_back(&shapes[i]);
            entries_[i] = {static_cast<std::uint32_t>(block.ids.size()),
                           static_cast<std::uint32_t>(block.runs.size() - 1)};
            block.ids += shapes[i].id;
        }
        blocks[range.index] = std::move(block);
    });

    Numbering layers(layers_);
    Numbering spaces(spaces_);
    const auto defaults = std::make_shared<const ShapeAttributes>();
    std::unordered_map<const ShapeAttributes*, std::uint32_t> groups;
    std::size_t id_length = 0;
    for (LabelBlock& block : blocks) {
        block.id_start = static_cast<std::uint32_t>(id_length);
        id_length += block.ids.size();
        for (const Shape* first : block.runs) {
            const std::shared_ptr<const ShapeAttributes>& attributes =
                first->shared_attributes ? first->shared_attributes : defaults;
            auto group = static_cast<std::uint32_t>(groups_.size());
            if (first->shared_attributes.use_count() != 1)
                group = groups.try_emplace(attributes.get(), group).first->second;
            block.group_of_run.push_back(group);
            if (group != groups_.size()) continue;
            groups_.push_back({layers.number_of(attributes->layer), spaces.number_of(attributes->space), attributes});
            any_motion_ = any_motion_ || attributes->motion != Vec3{};
        }
    }

    if (id_length > limits::kIdBytes) throw Error("limit-exceeded", "the ids of the shapes come to more than 4 GiB");
    entries_[shapes.size()] = {static_cast<std::uint32_t>(id_length), 0};
    id_text_ = BigArray<char>(id_length + kPadding);
    std::fill_n(id_text_.data() + id_length, kPadding, ' ');
    id_text_.truncate(id_length);
    parallel_blocks(shapes.size(), kLabelBlock, [&](Block range) {
        const LabelBlock& block = blocks[range.index];
        std::copy(block.ids.begin(), block.ids.end(), id_text_.data() + block.id_start);
        for (std::size_t i = range.begin; i < range.end; ++i) {
            entries_[i].id_start += block.id_start;
            entries_[i].group = block.group_of_run[entries_[i].group];
        }
    });
}

std::uint32_t Labels::find(std::string_view wanted) const {
    std::vector<std::string_view> ids;
    for (std::uint32_t shape = 0; shape < size(); ++shape) {
        if (id(shape) == wanted) return shape;
        ids.push_back(id(shape));
    }
    throw Error("unknown-shape", fmt::format("no shape has the id \"{}\"{}", wanted, did_you_mean(wanted, ids)));
}

ShapeList Labels::shapes() const {
    return {size(), [this](std::size_t shape) { return id(shape); },
            [this](std::size_t shape) -> const ShapeAttributes& { return attributes(shape); }};
}

std::optional<Diagnostic> unmatched_what(const Labels& labels, const std::string& what) {
    const std::vector<bool> marks = matching_shapes(what, labels.shapes());
    if (std::find(marks.begin(), marks.end(), true) != marks.end()) return std::nullopt;
    return Diagnostic{.code = "no-such-layer",
                      .message = fmt::format("no {} matches \"{}\"{}", is_layer_glob(what) ? "layer" : "shape", what,
                                             suggest_match(what, labels.shapes()))};
}

}  // namespace collide
