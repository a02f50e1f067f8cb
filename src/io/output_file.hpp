// An open file that takes bytes. Every failure is an error that gives the name which the user chose.
#pragma once

#include <functional>
#include <id3/error.hpp>
#include <string>

#include "text/output.hpp"

namespace id3 {

using WriteContent = std::function<void(Output&)>;

// With errno as the reason.
[[nodiscard]] Error write_error(const std::string& name);

// Writes all of `bytes`, or throws an error that gives `name`.
void write_all(int descriptor, std::string_view bytes, const std::string& name);
void write_all(int descriptor, const WriteContent& write, const std::string& name);

class OutputFile {
public:
    explicit OutputFile(std::string name) : name_(std::move(name)) {}
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    // `flags` are those of open(2). If it fails, errno says why, and another try may follow.
    [[nodiscard]] bool try_open(const std::string& path, int flags);
    void open(const std::string& path, int flags) { require(try_open(path, flags)); }

    [[nodiscard]] int descriptor() const { return descriptor_; }

    void fill(const WriteContent& write) const { write_all(descriptor_, write, name_); }
    void write_from_start(std::string_view bytes) const;
    void sync() const;
    void close();

    void require(bool succeeded) const;

private:
    int descriptor_ = -1;
    std::string name_;
};

}  // namespace id3
