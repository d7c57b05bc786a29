// A long list is scanned in stretches on all threads. Each stretch starts where an item seems to, and counts only if
// the one before it arrives at exactly that place; otherwise it is scanned again from where that one did stop.
#include "json/outline.hpp"

#include <algorithm>

#include "support/input.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace collide {
namespace {

constexpr std::size_t kStretchBytes = std::size_t{1} << 18;

// Offsets are from the start of the document; lines are from the start of the stretch.
struct Stretch {
    enum class Stop : std::uint8_t { at_item, at_bracket, at_fault };

    std::size_t begin = 0;
    std::size_t end = 0;
    std::uint32_t lines = 0;
    Stop stop = Stop::at_item;
    std::vector<JsonOutline::Item> items;

    // Takes the items that start before `limit`. `text` may be cut short, which looks like a fault.
    void scan(std::string_view text, std::size_t from, std::size_t limit) {
        JsonCursor cursor({text.substr(from), 0});
        items.clear();
        stop = Stop::at_item;
        while (stop == Stop::at_item && cursor.peek() != ']' && from + cursor.offset() < limit) {
            items.push_back({static_cast<std::uint32_t>(from + cursor.offset()), cursor.line()});
            if (cursor.take_value().text.empty() || (!cursor.take(',') && cursor.peek() != ']')) stop = Stop::at_fault;
        }
        if (stop == Stop::at_item && cursor.peek() == ']') stop = Stop::at_bracket;
        if (cursor.peek() == '\0' || cursor.peek() == '/') stop = Stop::at_fault;
        begin = from;
        end = from + cursor.offset();
        lines = cursor.line();
    }
};

// The first place soon after `from` that follows a comma and starts as `first_item` does; `from` if there is none.
std::size_t likely_item(std::string_view text, std::size_t from, std::size_t first_item) {
    constexpr std::size_t kSearched = 4096;
    const std::string_view near = text.substr(from, kSearched);
    const std::string_view item = text.substr(first_item, 64);
    const std::string_view opening = item.substr(0, item.find(':'));
    for (std::size_t at = near.find(opening); at != std::string_view::npos; at = near.find(opening, at + 1)) {
        if (trimmed(near.substr(0, at)).ends_with(',')) return from + at;
    }
    return from;
}

// `cursor` is at the list's opening bracket, in `document`.
bool outline_items(JsonCursor& cursor, std::string_view document, std::vector<JsonOutline::Item>& items) {
    cursor.take('[');
    cursor.peek();
    const auto first = static_cast<std::size_t>(cursor.rest().text.data() - document.data());
    std::size_t at = first;
    std::uint32_t line = cursor.line();
    items.clear();
    std::vector<Stretch> stretches;
    std::vector<std::size_t> starts;
    while (true) {
        // Looking ahead no further than the list has come keeps a stream of short scenes linear.
        const std::size_t ahead = std::min({at - first, document.size() - at, 32 * kStretchBytes});
        stretches.resize(std::max<std::size_t>(ahead / kStretchBytes, 1));
        starts.assign(1, at);
        for (std::size_t i = 1; i < stretches.size(); ++i)
            starts.push_back(likely_item(document, at + i * kStretchBytes, first));
        starts.push_back(at + stretches.size() * kStretchBytes);
        parallel_for(stretches.size(), [&](std::size_t i) {
            stretches[i].scan(document.substr(0, starts[i + 1] + kStretchBytes), starts[i], starts[i + 1]);
        });
        for (std::size_t i = 0; i < stretches.size(); ++i) {
            Stretch& stretch = stretches[i];
            if (stretch.begin != at || stretch.stop == Stretch::Stop::at_fault)
                stretch.scan(document, at, starts[i + 1]);
            if (stretch.stop == Stretch::Stop::at_fault) return false;
            for (JsonOutline::Item& item : stretch.items) item.line += line;
            items.insert(items.end(), stretch.items.begin(), stretch.items.end());
            at = stretch.end;
            line += stretch.lines;
            if (stretch.stop != Stretch::Stop::at_bracket) continue;
            items.push_back({static_cast<std::uint32_t>(at), line});
            cursor.jump(at - first + 1, line);
            return true;
        }
    }
}

}  // namespace

TextSpan JsonOutline::text_of(std::size_t begin, std::size_t end) const {
    std::string_view text = trimmed(whole.text.substr(items[begin].begin, items[end].begin - items[begin].begin));
    if (text.ends_with(',')) text.remove_suffix(1);
    return {text, items[begin].line};
}

std::string JsonOutline::without_items() const {
    const std::string_view after = whole.text.substr(items.back().begin);
    const std::size_t lines = after.find('"') == std::string_view::npos ? 0 : items.back().line - items.front().line;
    return std::string(whole.text.substr(0, items.front().begin)).append(lines, '\n').append(after);
}

std::optional<JsonOutline> outline_json(JsonCursor& cursor, std::string_view list_key) {
    JsonOutline outline;
    const bool is_list = cursor.peek() == '[';
    const std::size_t start = cursor.offset();
    outline.whole = cursor.rest();
    const auto add_items = [&] { return outline_items(cursor, outline.whole.text, outline.items); };
    const auto add_member = [&] {
        const std::string_view key = cursor.peek() == '"' ? cursor.take_value().text : std::string_view();
        if (key.empty() || !cursor.take(':')) return false;
        if (cursor.peek() == '[' && equal_ignoring_case(unquote_json(key), list_key)) return add_items();
        return !cursor.take_value().text.empty();
    };
    if (is_list ? !add_items() : !cursor.take('{')) return std::nullopt;
    while (!is_list && !cursor.take('}')) {
        if (!add_member() || (!cursor.take(',') && cursor.peek() != '}')) return std::nullopt;
    }
    outline.whole.text = outline.whole.text.substr(0, cursor.offset() - start);
    return outline;
}

}  // namespace collide
