#include "readers/read.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "readers/choosing.hpp"
#include "readers/formats.hpp"
#include "readers/native/scene_reader.hpp"
#include "readers/options.hpp"
#include "readers/project.hpp"
#include "scene/limits.hpp"
#include "support/encoding.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Scenes may share one `ignore` list without having all its layers, so only a name that is close to a layer is doubted.
void doubt_ignored_layers(const Scene& scene, Diagnostics& warnings) {
    std::set<std::string_view> ignored;
    for (const auto& [first, second] : scene.settings.ignore) ignored.insert({first, second});
    if (ignored.empty()) return;
    std::set<std::string_view> layers;
    for (const Shape& shape : scene.shapes) layers.insert(shape.attributes().layer);
    const std::vector<std::string_view> names(layers.begin(), layers.end());
    std::size_t doubted = 0;
    for (const std::string_view name : ignored) {
        if (layers.contains(name) || ++doubted > limits::kDoubtedLayers) continue;
        const std::string hint = did_you_mean(name, names);
        if (hint.empty()) continue;
        warnings.push_back({.code = "no-such-layer",
                            .message = fmt::format("no shape has the layer \"{}\"{}", name, hint),
                            .file = scene.name,
                            .field = "ignore"});
    }
}

// Runs `read` in a context of its own, and completes the scene from it.
Scene read_in_context(const std::string& name, bool on_disk, const ReadOptions& given,
                      FunctionRef<Scene(const Source&)> read) {
    ReadContext context{.on_reference = given.on_reference};
    if (on_disk) context.files.push_back(name);
    const std::string& path = given.stands_for.empty() ? name : given.stands_for;
    const ReadOptions options = on_disk || !given.stands_for.empty() ? context.options_for(path, given) : given;
    if (given.projects && given.projects->is_named() && !options.in_project)
        context.warn({name}, "outside-project", "no entry of the project's assets has this file");
    const Source source{name, on_disk ? folder_of(name) : options.base_dir, options, context, given};
    Scene scene = read(source);
    doubt_ignored_layers(scene, context.warnings);
    choose_shapes(source, scene);
    scene.warnings = std::move(context.warnings);
    scene.files = std::move(context.files);
    scene.project = options.project;
    return scene;
}

// The scenes of a file, or of a pipe as each one arrives.
class SceneStream {
public:
    SceneStream(const std::string& path, const ReadOptions& options) : path_(path), options_(options), input_(path) {
        // The first bytes tell the encoding and the format, but a scene that is shorter must not wait for them.
        const auto undecided = [&] {
            return trimmed(text()).empty() ||
                   (text().size() < kSignatureBytes && DocumentSplitter().find_end(text()) == 0);
        };
        while (!input_.is_regular() && undecided() && input_.read_some(bytes_)) continue;
        live_ = !input_.is_regular() && can_read_as_it_arrives(text());
        if (live_) return;
        input_.read_rest(bytes_);
        decode_input(bytes_, path_);
    }

    // Throws for a bad scene, and can then be called again.
    std::optional<Scene> next() {
        if (finished_) return std::nullopt;
        if (!std::exchange(started_, true) && !is_json_input(text())) {
            finished_ = true;
            return read([&](const Source& source) { return read_only_scene(std::move(bytes_), source); });
        }
        finished_ = true;  // unless the next document can be found
        if (std::exchange(lost_, false) && !find_next_scene()) return std::nullopt;
        const std::string_view available = live_ ? wait_for_document() : text();
        JsonCursor cursor({available, line_});
        if (cursor.at_end()) return std::nullopt;
        return read([&](const Source& source) {
            finished_ = false;
            return read_document(cursor, source);
        });
    }

private:
    static constexpr std::size_t npos = std::string_view::npos;

    std::string_view text() const { return bytes_.view(); }

    Scene read(FunctionRef<Scene(const Source&)> reader) const {
        return read_in_context(path_, path_ != "-" && input_.is_regular(), options_, reader);
    }

    Scene read_document(JsonCursor& cursor, const Source& source) {
        const TextSpan start = cursor.rest();
        bytes_.drop_front(cursor.offset());
        line_ = start.line;
        std::optional<JsonOutline> outline = outline_document(cursor);
        if (!outline) {
            lost_ = true;
            reject_lost(start);
        }
        bytes_.drop_front(outline->whole.text.size());
        line_ = cursor.line();
        Scene scene = read_json_document(std::move(*outline), source);
        if (!live_ && cursor.at_end()) bytes_ = {};
        scene.name = path_;
        check_unique_ids(scene);
        return scene;
    }

    [[noreturn]] void reject_lost(TextSpan start) const {
        if (!starts_like_json(start.text)) {
            const std::string_view line = start.text.substr(0, start.text.find_first_of("\r\n"));
            throw Error("bad-syntax", "expected another scene or the end of the input, not `" + excerpt(line) + "`",
                        path_, start.line);
        }
        reject_json({start.text.substr(0, next_scene_start(start.text)), start.line}, path_);
    }

    std::string_view wait_for_document() {
        DocumentSplitter splitter;
        std::size_t length = splitter.find_end(text());
        while (length == 0 && input_.read_some(bytes_)) length = splitter.find_end(text());
        return length == 0 ? text() : text().substr(0, length);
    }

    bool find_next_scene() {
        // What could be the start of a scene, cut off by the end of what has arrived.
        constexpr std::size_t kKept = 40;
        while (true) {
            const std::size_t start = next_scene_start(text());
            const std::string_view skipped =
                text().substr(0, start != npos ? start : text().size() - std::min(text().size(), kKept));
            line_ += static_cast<std::uint32_t>(std::count(skipped.begin(), skipped.end(), '\n'));
            bytes_.drop_front(skipped.size());
            if (start != npos) return true;
            if (!input_.read_some(bytes_)) return false;
        }
    }

    const std::string& path_;
    const ReadOptions& options_;
    InputFile input_;
    Bytes bytes_;  // what has not been read as a scene yet
    std::uint32_t line_ = 1;
    bool live_ = false;  // more may arrive
    bool started_ = false;
    bool lost_ = false;  // the last document's end was not found
    bool finished_ = false;
};

}  // namespace

Scene read_scene(const std::string& path, const ReadOptions& options) {
    check_options(options);
    InputFile input(path);
    Bytes bytes;
    input.read_rest(bytes);
    decode_input(bytes, path);
    return read_in_context(path, path != "-" && input.is_regular(), options,
                           [&](const Source& source) { return read_only_scene(std::move(bytes), source); });
}

Scene parse_scene(std::string_view bytes, const std::string& name, const ReadOptions& options) {
    check_options(options);
    Bytes copy(bytes);
    decode_input(copy, name);
    return read_in_context(name, false, options,
                           [&](const Source& source) { return read_only_scene(std::move(copy), source); });
}

void read_scenes(const std::string& path, const ReadOptions& options, FunctionRef<void(Scene&&)> on_scene,
                 FunctionRef<void(const Error&)> on_error) {
    check_options(options);
    std::optional<SceneStream> stream;
    while (true) {
        std::optional<Scene> scene;
        try {
            if (!stream) stream.emplace(path, options);
            scene = stream->next();
        } catch (const Error& error) {
            on_error(error);
            if (stream) continue;
        }
        if (!scene) return;
        on_scene(std::move(*scene));
    }
}

}  // namespace collide
