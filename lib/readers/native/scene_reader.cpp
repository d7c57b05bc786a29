#include "readers/native/scene_reader.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <unordered_map>

#include <fmt/core.h>

#include "platform/hints.hpp"
#include "readers/native/plain_shapes.hpp"
#include "readers/native/shape_reader.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::string_view kSceneFormat = "collide-scene/1";
constexpr std::array<std::string_view, 7> kSceneKeys = {"format", "dimensions", "tolerance", "y_axis",
                                                        "ignore", "prototypes", "shapes"};

// Small enough that a run's text and its shapes stay in a core's own cache.
constexpr std::size_t kRunBytes = std::size_t{24} << 10;

void read_format(const JsonValue& field) {
    const std::string format = lower_case(field.text());
    if (format == kSceneFormat) return;
    if (!format.starts_with("collide-scene/")) field.expected(fmt::format("\"{}\"", kSceneFormat));
    field.fail("unsupported", fmt::format("this version of collide reads \"{}\", not \"{}\"", kSceneFormat, format));
}

SceneSettings read_settings(const JsonValue& root) {
    // A later version may mean something else by any key, so it is refused before they are looked at.
    if (root["format"].exists()) read_format(root["format"]);
    SceneSettings settings;
    if (root["dimensions"].exists()) settings.dimensions = static_cast<int>(root["dimensions"].integer(2, 3));
    settings.tolerance = root["tolerance"].length_or(settings.tolerance);
    const std::string direction = lower_case(root["y_axis"].text_or("down"));
    if (direction != "up" && direction != "down") root["y_axis"].expected(R"("down" or "up")");
    settings.y_axis = direction == "up" ? YAxis::up : YAxis::down;
    root["ignore"].each_item("a list of pairs of layers", [&](const JsonValue& pair) {
        constexpr std::string_view kPair = R"(a pair of layers such as ["wall", "wall"])";
        const std::vector<JsonValue> layers = pair.items(kPair);
        if (layers.size() != 2) pair.expected(kPair);
        settings.ignore.push_back({layers[0].name(), layers[1].name()});
    });
    return settings;
}

[[noreturn]] void reject_missing_shapes(const JsonValue& root, const Source& source) {
    if (root.mentions("shapes")) root["shapes"].expected("a list of shapes");
    std::string message = "a scene needs a list of \"shapes\"";
    root.each_member([&](const JsonValue& member) {
        if (near_miss(member.key(), kSceneKeys) != "shapes") return;
        source.at(member.line())
            .fail("missing-field", fmt::format("{}; did you mean that by \"{}\"?", message, member.key()));
    });
    if (root.mentions("type")) message += "; put a single shape in [ ]";
    source.at(root.line()).fail("missing-field", std::move(message));
}

class SceneReader {
public:
    SceneReader(const JsonOutline& outline, const Source& source) : outline_(outline), source_(source) {}

    Scene read(const JsonValue& root) {
        scene_.settings = read_settings(root);
        if (outline_.items.empty() || (root.is_object() && !root["shapes"].is_list()))
            reject_missing_shapes(root, source_);
        if (root.is_object()) root.each_member([&](const JsonValue& member) { note_if_stray(member); });
        read_prototypes(root["prototypes"]);
        read_shapes();
        strays_.report(source_.context.warnings);
        return std::move(scene_);
    }

private:
    struct Run {
        std::size_t begin = 0;
        std::size_t end = 0;
        bool done = false;
        StrayKeys strays;
    };

    void note_if_stray(const JsonValue& member) {
        const auto is_it = [&](std::string_view key) { return equal_ignoring_case(key, member.key()); };
        if (is_annotation(member.key()) || std::any_of(kSceneKeys.begin(), kSceneKeys.end(), is_it)) return;
        strays_.add(member, [&] { return "unknown key, ignored" + did_you_mean(member.key(), kSceneKeys); });
    }

    void read_prototypes(const JsonValue& all) {
        const std::vector<JsonValue> written = all.members("an object that maps names to shapes");
        for (const JsonValue& one : written) prototypes_.emplace(one.key(), PrototypeEntry{one});
        ShapeReader reader(source_, scene_.settings.dimensions, prototypes_, true);
        for (const JsonValue& one : written) reader.prototype(one.key(), one);
        strays_.merge(std::move(reader.strays()));
    }

    std::vector<Run> cut_into_runs() const {
        const std::vector<JsonOutline::Item>& items = outline_.items;
        std::vector<Run> runs;
        for (auto begin = items.begin(); begin + 1 < items.end();) {
            const auto end = std::partition_point(begin + 1, items.end() - 1, [&](const JsonOutline::Item& item) {
                return item.begin - begin->begin < kRunBytes;
            });
            runs.push_back(
                {static_cast<std::size_t>(begin - items.begin()), static_cast<std::size_t>(end - items.begin())});
            begin = end;
        }
        return runs;
    }

    // Makes the run's shapes just before they are filled, while the other threads fill theirs.
    Shape* room_for(const Run& run) {
        const std::lock_guard lock(shapes_mutex_);
        if (scene_.shapes.size() < run.end) scene_.shapes.resize(run.end);
        return scene_.shapes.data();
    }

    // Returns the index of the first shape that is not plain.
    std::size_t read_plain_shapes(const Run& run, ShapeReader& general, Shape* shapes) const {
        PlainShapeReader reader(general);
        std::size_t index = run.begin;
        for (; index < run.end; ++index) {
            const JsonOutline::Item item = outline_.items[index];
            if (!reader.read(outline_.whole.text.substr(item.begin), index, shapes[index])) break;
            shapes[index].line = item.line;
        }
        return index;
    }

    void read_run(Run& run, JsonDocument& document, bool alone) {
        Shape* const shapes = room_for(run);
        ShapeReader reader(source_, scene_.settings.dimensions, prototypes_, alone);
        std::size_t index = scene_.settings.dimensions == 2 ? read_plain_shapes(run, reader, shapes) : run.begin;
        const auto read_next = [&](const JsonValue& value) {
            Shape& shape = shapes[index];
            shape.line = outline_.items[index].line;
            document.name_fields_from(value, &shape.id);
            if (auto imported = reader.read_shape(value, index, shape))
                imports_.emplace_back(index, std::move(*imported));
            ++index;
        };
        if (index < run.end && document.try_parse_items(outline_.text_of(index, run.end), source_.name))
            document.root().each_item(read_next);
        // With comments or a fault in the run, one shape at a time, so that the first fault is the one reported.
        while (index < run.end) {
            const TextSpan item = outline_.text_of(index, index + 1);
            const TextSpan value = JsonCursor(item).take_value();
            read_next(document.parse(value.text.empty() ? item : value));
        }
        run.strays = std::move(reader.strays());
        run.done = true;
    }

    void read_shapes() {
        // A list of things too short to be shapes fails at one of them, and must not take room for them all first.
        constexpr std::size_t kShortestShape = std::string_view(R"({"type":"point"})").size();
        const std::size_t count = outline_.items.size() - 1;
        const bool plausible = count * kShortestShape <= outline_.whole.text.size();
        std::vector<Run> runs = cut_into_runs();
        if (plausible && runs.size() > 1) {
            scene_.shapes.reserve(count);
            touch_in_parallel(scene_.shapes.data(), count * sizeof(Shape));
            parallel_for(runs.size(), [&](std::size_t i) {
                thread_local JsonDocument document;
                try {
                    read_run(runs[i], document, false);
                } catch (const NeedsContext&) {
                    runs[i].done = false;
                }
                // Gives back the memory that an unusually large shape took.
                if (outline_.text_of(runs[i].begin, runs[i].end).text.size() > 16 * kRunBytes)
                    document = JsonDocument();
            });
        }
        JsonDocument document;
        for (Run& run : runs) {
            if (!run.done) read_run(run, document, true);
            strays_.merge(std::move(run.strays));
        }
        if (!imports_.empty()) splice_imports();
    }

    void splice_imports() {
        std::size_t total = scene_.shapes.size();
        for (const auto& import : imports_) total += import.second.size();
        std::vector<Shape> shapes;
        shapes.reserve(total);
        auto import = imports_.begin();
        for (std::size_t i = 0; i < scene_.shapes.size(); ++i) {
            if (import == imports_.end() || import->first != i) {
                shapes.push_back(std::move(scene_.shapes[i]));
                continue;
            }
            std::move(import->second.begin(), import->second.end(), std::back_inserter(shapes));
            (import++)->second = {};
        }
        scene_.shapes = std::move(shapes);
    }

    const JsonOutline& outline_;
    const Source& source_;

    Scene scene_;
    std::mutex shapes_mutex_;
    PrototypeTable prototypes_;
    StrayKeys strays_;
    std::vector<std::pair<std::size_t, std::vector<Shape>>> imports_;  // by the import's location, in order
};

// Threads claim slots of one table, each holding half of an id's hash and its shape's location.
bool ids_are_unique(const std::vector<Shape>& shapes) {
    constexpr std::size_t kBlock = 1024;
    constexpr std::size_t kAhead = 16;
    constexpr std::uint64_t kIndex = 0xFFFFFFFF;
    const std::size_t slots = std::bit_ceil(shapes.size() * 3 / 2 + 1);
    // As bytes first, so that each thread can construct its own share.
    BigArray<std::uint64_t> memory(slots);
    const std::span table(reinterpret_cast<std::atomic<std::uint64_t>*>(memory.data()), slots);
    parallel_blocks(slots, std::size_t{1} << 18, [&](Block block) {
        std::uninitialized_value_construct(&table[block.begin], table.data() + block.end);
    });
    const std::size_t last = table.size() - 1;
    std::atomic<bool> unique = true;
    parallel_blocks(shapes.size(), kBlock, [&](Block block) {
        std::array<std::uint64_t, kBlock> hashes;
        const std::size_t count = block.end - block.begin;
        for (std::size_t i = 0; i < count; ++i) hashes[i] = std::hash<std::string>()(shapes[block.begin + i].id);
        for (std::size_t i = 0; i < count; ++i) {
            prefetch_for_writing(&table[hashes[std::min(i + kAhead, count - 1)] & last]);
            const std::uint64_t entry = (hashes[i] & ~kIndex) | (block.begin + i + 1);
            for (std::size_t slot = hashes[i] & last;; slot = (slot + 1) & last) {
                std::uint64_t held = 0;
                if (table[slot].compare_exchange_strong(held, entry, std::memory_order_relaxed)) break;
                if ((held ^ entry) <= kIndex && shapes[(held & kIndex) - 1].id == shapes[block.begin + i].id) {
                    unique = false;
                    return;
                }
            }
        }
    });
    return unique;
}

}  // namespace

Evidence recognise_native_scene(const JsonInput& input) {
    return input.has_long_list() ? Evidence::own_key : Evidence::none;
}

Scene read_native_scene(const JsonInput& input, const Source& source) {
    input.rest.name_fields_from(input.root());
    return SceneReader(input.outline, source).read(input.root());
}

void check_unique_ids(const Scene& scene) {
    if (ids_are_unique(scene.shapes)) return;
    std::unordered_map<std::string_view, const Shape*> first;
    for (const Shape& shape : scene.shapes) {
        const auto [earlier, is_new] = first.emplace(shape.id, &shape);
        if (is_new) continue;
        const std::string message =
            fmt::format("the shape at {} has this id too", describe_place(about_shape(scene, *earlier->second, {})));
        throw Error(about_shape(scene, shape, {.code = "duplicate-id", .message = message, .field = "id"}));
    }
}

}  // namespace collide
