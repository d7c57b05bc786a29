// Output that is whole or absent. Failures throw Error with the code `write-failed`.
#pragma once

#include <exception>
#include <string>
#include <string_view>

#include "platform/file.hpp"

namespace collide {

// Thrown when the reader of a pipe has gone; the program then ends quietly.
struct ClosedPipe : std::exception {};

// A failure or a kill before commit() leaves the old file whole. An empty path or `-` is standard output.
class OutputFile {
public:
    explicit OutputFile(std::string path);

    void write(std::string_view bytes);
    void commit() { check(file_.commit()); }
    bool is_terminal() const { return file_.is_terminal(); }

    // Discards output after a closed pipe instead of throwing, for a run whose exit status is still wanted.
    void outlast_reader() { outlasts_reader_ = true; }

private:
    void check(std::error_code failure) const;

    std::string path_;
    SystemFile file_;
    bool outlasts_reader_ = false;
};

void write_file(const std::string& path, std::string_view bytes);

// Whether `path` is a regular file that holds `bytes`. Text may have CRLF line ends, as Git checks it out on Windows.
bool file_holds(const std::string& path, std::string_view bytes);

// Leaves the file and its time stamp alone if it already holds `bytes`. Returns whether it wrote.
bool write_file_if_changed(const std::string& path, std::string_view bytes);

}  // namespace collide
