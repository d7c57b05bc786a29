#include "rules/file_pattern.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "support/paths.hpp"

namespace collide {

std::string FilePattern::filled(const std::string& asset, const Shape& shape) const {
    const std::string name = stem_of(asset, "");
    const std::pair<std::string_view, std::string> fields[] = {
        {"{file}", name}, {"{name}", name}, {"{id}", shape.id}, {"{space}", shape.attributes().space}};
    std::string path;
    for (std::string_view rest = text; !rest.empty();) {
        const auto* field = std::find_if(std::begin(fields), std::end(fields),
                                         [&](const auto& known) { return rest.starts_with(known.first); });
        const bool is_field = field != std::end(fields);
        path += is_field ? field->second : rest.substr(0, 1);
        rest.remove_prefix(is_field ? field->first.size() : 1);
    }
    return path;
}

std::string FilePattern::start(const std::string& asset) const {
    return text.starts_with("{file}") ? folder_of(asset) : folder;
}

}  // namespace collide
