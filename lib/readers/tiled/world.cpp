#include "readers/tiled/world.hpp"

#include <array>
#include <cmath>
#include <memory>
#include <new>
#include <set>

#include <fmt/core.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "scene/limits.hpp"
#include "support/paths.hpp"
#include "support/text.hpp"

namespace collide::tiled {
namespace {

// Qt matches with PCRE2 too, so a pattern means here what it does in Tiled.
class MapPattern {
public:
    explicit MapPattern(const Node& pattern) : place_(pattern.place("regexp")) {
        const std::string text = pattern.text("regexp");
        int failure = 0;
        PCRE2_SIZE offset = 0;
        code_.reset(
            pcre2_compile(units(text), text.size(), PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &failure, &offset, nullptr));
        if (!code_) place_.fail("bad-value", "expected a regular expression: " + describe(failure));
        std::uint32_t groups = 0;
        pcre2_pattern_info(code_.get(), PCRE2_INFO_CAPTURECOUNT, &groups);
        if (groups != 2) place_.fail("bad-value", fmt::format("expected two groups, for x and y, not {}", groups));
        if (!match_ || !limits_) throw std::bad_alloc();
        pcre2_set_match_limit(limits_.get(), limits::kPatternSteps);
    }

    // The two numbers in a name that matches.
    std::optional<Vec2> match(const std::string& name) const {
        const int result = pcre2_match(code_.get(), units(name), name.size(), 0, 0, match_.get(), limits_.get());
        if (result == PCRE2_ERROR_NOMATCH) return std::nullopt;
        if (result < 0) place_.fail("limit-exceeded", fmt::format("cannot match \"{}\": {}", name, describe(result)));
        const PCRE2_SIZE* const ends = pcre2_get_ovector_pointer(match_.get());
        const auto number = [&](std::size_t group) {
            const PCRE2_SIZE begin = ends[2 * group];
            double value = 0;
            if (begin == PCRE2_UNSET || !parse_decimal(name.substr(begin, ends[2 * group + 1] - begin), value) ||
                value != std::floor(value) || std::abs(value) > limits::kCoordinate) {
                place_.fail("bad-value", fmt::format("expected its groups to find two whole numbers in \"{}\"", name));
            }
            return value;
        };
        return Vec2{number(1), number(2)};
    }

private:
    static PCRE2_SPTR units(const std::string& text) { return reinterpret_cast<PCRE2_SPTR>(text.c_str()); }

    static std::string describe(int failure) {
        std::array<char, 256> text{};
        pcre2_get_error_message(failure, reinterpret_cast<PCRE2_UCHAR*>(text.data()), text.size());
        return text.data();
    }

    template <class T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    SourceLocation place_;
    Owned<pcre2_code> code_{nullptr, pcre2_code_free};
    Owned<pcre2_match_data> match_{pcre2_match_data_create(3, nullptr), pcre2_match_data_free};
    Owned<pcre2_match_context> limits_{pcre2_match_context_create(nullptr), pcre2_match_context_free};
};

}  // namespace

std::vector<WorldMap> read_world(const Node& world, const Source& source) {
    std::vector<WorldMap> maps;
    std::set<std::string> placed;
    for (const Node& entry : world.children("", "maps")) {
        maps.push_back({source.context.find_file(source.folder, entry.text("fileName"), entry.place("fileName")),
                        {entry.number("x", 0), entry.number("y", 0)}});
        placed.insert(canonical_path(maps.back().path));
    }
    const std::vector<Node> patterns = world.children("", "patterns");
    if (patterns.empty()) return maps;
    // A pattern need not match a whole name, so it also finds backups and pictures, which Tiled does not open.
    std::vector<std::string> names = find_files(source.folder, "*");
    std::erase_if(names,
                  [](const std::string& name) { return !path_matches("*.{tmx,tmj,xml,json}", lower_case(name)); });
    for (const Node& entry : patterns) {
        const MapPattern pattern(entry);
        const Vec2 multiplier{entry.number("multiplierX", 1), entry.number("multiplierY", 1)};
        const Vec2 offset{entry.number("offsetX", 0), entry.number("offsetY", 0)};
        bool matched = false;
        for (const std::string& name : names) {
            const std::optional<Vec2> index = pattern.match(name);
            if (!index) continue;
            matched = true;
            const std::string path = source.context.find_file(source.folder, name, entry.place("regexp"));
            if (placed.insert(canonical_path(path)).second) maps.push_back({path, scaled(*index, multiplier) + offset});
        }
        if (!matched) source.context.warn(entry.place("regexp"), "no-match", "no map in the world's folder matches");
    }
    return maps;
}

}  // namespace collide::tiled
