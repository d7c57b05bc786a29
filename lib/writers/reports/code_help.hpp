// What each kind of finding means and what to do about it, for a reader who has only a dashboard.
#pragma once

#include <string>
#include <string_view>

namespace collide {

struct CodeHelp {
    std::string title;
    std::string description;
    std::string advice;
};

// A code that is no finding's is taken for an error that kept a file from being checked.
CodeHelp help_for(std::string_view code);

}  // namespace collide
