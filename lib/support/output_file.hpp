// Output that is whole or absent. Failures throw Error with the code `write-failed`.
#pragma once

#include <exception>
#include <string>
#include <string_view>

namespace collide {

// Thrown when the reader of a pipe has gone; the program then ends quietly.
struct ClosedPipe : std::exception {};

// Writes beside `path` and renames over it on commit(), so a failure or a kill leaves the old file whole. A symbolic
// link is followed and permissions are kept. An empty path or `-` is standard output; it, devices and pipes are
// written directly.
class OutputFile {
public:
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();
    bool is_terminal() const;

    // Discards output after a closed pipe instead of throwing, for a run whose exit status is still wanted.
    void outlast_reader() { outlasts_reader_ = true; }

private:
    [[noreturn]] void fail() const;
    void open_temporary();

    std::string path_;
    std::string target_;     // the regular file to replace; empty when writing directly
    std::string temporary_;  // empty while the new file has no name
    int descriptor_ = -1;
    bool outlasts_reader_ = false;
};

void write_file(const std::string& path, std::string_view bytes);

// Whether `path` is a regular file that holds exactly `bytes`.
bool file_holds(const std::string& path, std::string_view bytes);

// Leaves the file and its time stamp alone if it already holds `bytes`. Returns whether it wrote.
bool write_file_if_changed(const std::string& path, std::string_view bytes);

}  // namespace collide
