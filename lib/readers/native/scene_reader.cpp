#include "readers/native/scene_reader.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <deque>
#include <mutex>
#include <unordered_map>

#include <fmt/core.h>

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
constexpr std::size_t kRunBytes = std::size_t{64} << 10;

void read_format(const Field& field) {
    const std::string format = lower_case(field.text());
    if (format == kSceneFormat) return;
    if (!format.starts_with("collide-scene/")) field.expected(fmt::format("\"{}\"", kSceneFormat));
    field.fail("unsupported", fmt::format("this version of collide reads \"{}\", not \"{}\"", kSceneFormat, format));
}

void read_setting(const Field& field, SceneSettings& settings) {
    const std::string_view key = field.key();
    if (key == "format") read_format(field);
    if (key == "dimensions") settings.dimensions = static_cast<int>(field.integer(2, 3));
    if (key == "tolerance") settings.tolerance = field.length();
    if (key == "y_axis") {
        const std::string direction = lower_case(field.text());
        if (direction != "up" && direction != "down") field.expected(R"("down" or "up")");
        settings.y_axis = direction == "up" ? YAxis::up : YAxis::down;
    }
    if (key == "ignore") {
        field.each_item("a list of pairs of layers", [&](const Field& pair) {
            constexpr std::string_view kPair = R"(a pair of layers such as ["wall", "wall"])";
            std::vector<std::string> layers;
            pair.each_item(kPair, [&](const Field& layer) { layers.push_back(layer.name()); });
            if (layers.size() != 2) pair.expected(kPair);
            settings.ignore.emplace_back(layers[0], layers[1]);
        });
    }
}

class SceneReader {
public:
    SceneReader(const JsonOutline& outline, const Source& source) : outline_(outline), source_(source) {}

    Scene read() {
        read_settings();
        if (outline_.items.empty()) reject_missing_shapes();
        if (const JsonOutline::Member* member = outline_.find("prototypes")) read_prototypes(member->value);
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

    void read_settings() {
        // A later version may mean something else by any key, so it is refused before they are looked at.
        if (const JsonOutline::Member* format = outline_.find("format")) read_member(*format, true);
        for (const JsonOutline::Member& member : outline_.members) {
            const bool known = std::find(kSceneKeys.begin(), kSceneKeys.end(), member.key) != kSceneKeys.end();
            if (known && outline_.find(member.key) != &member) {
                SourceLocation{source_.name, member.value.line, {}, member.key}.fail("duplicate-key",
                                                                                     "the scene has this key twice");
            }
            if (member.key == "shapes" || member.key == "prototypes") continue;
            read_member(member, known);
        }
    }

    void read_member(const JsonOutline::Member& member, bool known) {
        const FieldOrigin origin{source_.name, member.value};
        const Field field(parser_.parse(member.value, source_.name), origin, member.key);
        if (known && !field.value().is_null()) read_setting(field, scene_.settings);
        if (known || is_annotation(member.key)) return;
        strays_.add(field, [&] { return "unknown key, ignored" + did_you_mean(member.key, kSceneKeys); });
    }

    [[noreturn]] void reject_missing_shapes() {
        if (const JsonOutline::Member* shapes = outline_.find("shapes")) {
            const FieldOrigin origin{source_.name, shapes->value};
            Field(parser_.parse(shapes->value, source_.name), origin, "shapes").expected("a list of shapes");
        }
        std::string message = "a scene needs a list of \"shapes\"";
        for (const JsonOutline::Member& member : outline_.members) {
            if (near_miss(member.key, kSceneKeys) != "shapes") continue;
            source_.at(member.value.line)
                .fail("missing-field", fmt::format("{}; did you mean that by \"{}\"?", message, member.key));
        }
        if (outline_.find("type") != nullptr) message += "; put a single shape in [ ]";
        source_.at(outline_.whole.line).fail("missing-field", std::move(message));
    }

    void read_prototypes(TextSpan json) {
        const FieldOrigin origin{source_.name, json};
        const Field all(parser_.parse(json, source_.name), origin, "prototypes");
        if (all.value().is_null()) return;
        // Each gets an origin of its own, so that finding a line does not walk over the ones before it.
        struct Written {
            std::string path;
            FieldOrigin origin;
            std::optional<Field> field;
        };
        std::deque<Written> written;
        auto member = all.object("an object that maps names to shapes").begin();
        JsonCursor cursor(json);
        cursor.each_member([&](TextSpan) {
            const std::string name(member.key());
            Written& one = written.emplace_back(Written{"prototypes." + name, {source_.name, cursor.take_value()}});
            const Field& field = one.field.emplace(member.value(), one.origin, one.path);
            if (!prototypes_.emplace(name, PrototypeEntry{&field}).second) {
                field.fail("duplicate-key", "there are two prototypes of this name");
            }
            ++member;
            return true;
        });
        ShapeReader reader(source_, scene_.settings.dimensions, prototypes_, true);
        for (const Written& one : written) reader.prototype(one.path.substr(one.path.find('.') + 1), *one.field);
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

    void read_run(Run& run, ElementParser& parser, bool alone) {
        const std::string_view text = outline_.whole.text;
        Shape* const shapes = room_for(run);
        PlainShapeReader plain;
        ShapeReader reader(source_, scene_.settings.dimensions, prototypes_, alone);
        for (std::size_t index = run.begin; index < run.end; ++index) {
            const JsonOutline::Item item = outline_.items[index];
            Shape& shape = shapes[index];
            shape.line = item.line;
            const bool may_be_plain = scene_.settings.dimensions == 2 &&
                                      outline_.items[index + 1].begin + PlainShapeReader::kOverrun <= text.size();
            if (may_be_plain && plain.read(&text[item.begin], shape)) {
                if (shape.id.empty()) shape.id = default_id(index);
                continue;
            }
            const TextSpan json = JsonCursor({text.substr(item.begin), item.line}).take_value();
            std::optional<std::vector<Shape>> imported =
                reader.read_shape(parser.parse(json, source_.name), json, index, shape);
            if (imported) imports_.emplace_back(index, std::move(*imported));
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
                thread_local ElementParser parser;
                try {
                    read_run(runs[i], parser, false);
                } catch (const NeedsContext&) {
                    runs[i].done = false;
                }
                parser.trim();
            });
        }
        for (Run& run : runs) {
            if (!run.done) read_run(run, parser_, true);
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
    ElementParser parser_;
    Scene scene_;
    std::mutex shapes_mutex_;
    PrototypeTable prototypes_;
    StrayKeys strays_;
    std::vector<std::pair<std::size_t, std::vector<Shape>>> imports_;  // by the import's place, in order
};

// Threads claim slots of one table, each holding half of an id's hash and its shape's place.
bool ids_are_unique(const std::vector<Shape>& shapes) {
    constexpr std::size_t kBlock = 1024;
    constexpr std::size_t kAhead = 16;
    constexpr std::uint64_t kPlace = 0xFFFFFFFF;
    BigArray<std::uint64_t> table(std::bit_ceil(shapes.size() * 3 / 2 + 1));
    parallel_blocks(table.size(), std::size_t{1} << 18,
                    [&](Block block) { std::fill(&table[block.begin], table.data() + block.end, 0); });
    const std::size_t last = table.size() - 1;
    std::atomic<bool> unique = true;
    parallel_blocks(shapes.size(), kBlock, [&](Block block) {
        std::array<std::uint64_t, kBlock> hashes;
        const std::size_t count = block.end - block.begin;
        for (std::size_t i = 0; i < count; ++i) hashes[i] = std::hash<std::string>()(shapes[block.begin + i].id);
        for (std::size_t i = 0; i < count; ++i) {
            __builtin_prefetch(&table[hashes[std::min(i + kAhead, count - 1)] & last], 1);
            const std::uint64_t entry = (hashes[i] & ~kPlace) | (block.begin + i + 1);
            for (std::size_t slot = hashes[i] & last;; slot = (slot + 1) & last) {
                std::uint64_t held = 0;
                if (std::atomic_ref(table[slot]).compare_exchange_strong(held, entry, std::memory_order_relaxed)) break;
                if ((held ^ entry) <= kPlace && shapes[(held & kPlace) - 1].id == shapes[block.begin + i].id) {
                    unique = false;
                    return;
                }
            }
        }
    });
    return unique;
}

}  // namespace

Scene read_native_scene(const JsonOutline& outline, const Source& source) {
    return SceneReader(outline, source).read();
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
