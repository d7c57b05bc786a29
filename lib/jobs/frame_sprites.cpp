#include "jobs/frame_sprites.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "readers/images/sprite.hpp"
#include "render/page_images.hpp"
#include "scene/limits.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

// Holds each image once.
class PageImages {
public:
    explicit PageImages(Picture& picture) : images_(picture.images) {}

    Backdrop backdrop_of(const Cutout& cutout) {
        const AlphaImage& image = *cutout.image;
        if (!image.contains(cutout.rect)) throw Error("bad-value", "a frame lies outside the image", image.file);
        if (!numbers_.contains(cutout.image)) numbers_.emplace(cutout.image, add(image));
        const auto [x, y, width, height] = cutout.rect;
        const auto point = [](double across, double down) { return Vec2{across, down}; };
        return {numbers_[cutout.image], {point(x, y), point(x + width, y + height)}, cutout.transform};
    }

private:
    // Only the alpha of an Aseprite file is ever drawn.
    std::uint32_t add(const AlphaImage& image) {
        const auto [known, is_new] = files_.try_emplace(image.file);
        if (is_new) known->second = load_bytes(image.file);
        const std::string_view file = known->second.view();
        std::string bytes = is_png(file) || is_webp(file) ? std::string(file) : silhouette_png(image);
        size_ += bytes.size();
        if (size_ > limits::kImageBytesInPage) {
            throw Error("limit-exceeded", "the images come to more than " + counted(limits::kImageBytesInPage, "byte"),
                        image.file);
        }
        images_.push_back(std::move(bytes));
        return static_cast<std::uint32_t>(images_.size() - 1);
    }

    std::vector<std::string>& images_;
    std::map<std::shared_ptr<const AlphaImage>, std::uint32_t> numbers_;
    std::map<std::string, Bytes> files_;
    std::size_t size_ = 0;
};

}  // namespace

Diagnostics add_frame_sprites(Picture& picture, std::span<Panel> panels, const Scene& scene,
                              const ReadOptions& options) {
    std::map<std::string_view, Panel*> frames;
    for (Panel& panel : panels) {
        if (panel.is_frame) frames[panel.space] = &panel;
    }
    if (frames.empty() || scene.settings.dimensions != 2 || scene.name == "-" || !is_regular_file(scene.name))
        return {};
    Diagnostics notes;
    const auto attempt = [&](FunctionRef<void()> step) {
        try {
            step();
        } catch (const Error& error) {
            // The image is the output.
            if (error.diagnostic().code == "usage") throw;
            if (!notes.empty()) return;
            notes.push_back({Severity::note, "no-sprite",
                             fmt::format("a frame is drawn without its sprite: {}", error.diagnostic().message),
                             error.diagnostic().file, error.diagnostic().line});
        }
    };
    ReadContext context{.on_reference = options.on_reference};
    const ReadOptions filled = context.options_for(scene.name, options);
    const Source source{scene.name, folder_of(scene.name), filled, context};
    SpriteFinder find;
    attempt([&] { find = own_sprites(source); });
    if (!find) return notes;
    PageImages images(picture);
    for (const Shape& shape : scene.shapes) {
        const auto frame = frames.find(shape.attributes().space);
        if (frame == frames.end()) continue;
        std::vector<Backdrop>& backdrops = frame->second->backdrops;
        attempt([&] {
            for (const Cutout& cutout : find(shape).cutouts) {
                if (cutout.rect.width == 0 || cutout.rect.height == 0) continue;
                const Backdrop backdrop = images.backdrop_of(cutout);
                if (std::find(backdrops.begin(), backdrops.end(), backdrop) == backdrops.end())
                    backdrops.push_back(backdrop);
            }
        });
    }
    return notes;
}

}  // namespace collide
