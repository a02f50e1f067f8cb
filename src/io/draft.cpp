#include "io/draft.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <random>
#include <sstream>

namespace id3 {
namespace {

// Access control lists and security labels are among them.
std::map<std::string, std::string> extended_attributes(int descriptor) {
    std::string buffer(std::max(XATTR_LIST_MAX, XATTR_SIZE_MAX), '\0');
    const auto filled = [&](ssize_t size) {
        return buffer.substr(0, size < 0 ? 0 : static_cast<std::size_t>(size));
    };
    std::istringstream keys(filled(flistxattr(descriptor, buffer.data(), buffer.size())));
    std::map<std::string, std::string> attributes;
    for (std::string key; std::getline(keys, key, '\0');)
        attributes[key] = filled(fgetxattr(descriptor, key.c_str(), buffer.data(), buffer.size()));
    return attributes;
}

}  // namespace

Draft::Draft(std::filesystem::path target, std::string name)
    : target_(std::move(target)),
      interim_(target_.parent_path() / fmt::format(".id3-{:08x}.tmp", std::random_device{}())),
      file_(std::move(name)) {}

Draft::~Draft() {
    if (has_interim_name_) unlink(interim_.c_str());
}

bool Draft::create() {
    // A file with no name goes with its process, however that ends. Naming it later needs /proc.
    if (access("/proc/self/fd", X_OK) == 0 && file_.try_open(target_.parent_path(), O_WRONLY | O_TMPFILE))
        return true;
    held_.emplace();
    has_interim_name_ = file_.try_open(interim_, O_WRONLY | O_CREAT | O_EXCL);
    return has_interim_name_;
}

bool Draft::pass_for(const OutputFile& old) const {
    const int draft = file_.descriptor();
    struct stat status {};
    return fstat(old.descriptor(), &status) == 0 && status.st_nlink == 1 &&
           fchown(draft, status.st_uid, status.st_gid) == 0 && fchmod(draft, status.st_mode & 0777) == 0 &&
           extended_attributes(draft) == extended_attributes(old.descriptor());
}

bool Draft::publish(const WriteContent& write) {
    file_.fill(write);
    file_.sync();
    if (!has_interim_name_) {
        const std::string unnamed = fmt::format("/proc/self/fd/{}", file_.descriptor());
        held_.emplace();
        if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, interim_.c_str(), AT_SYMLINK_FOLLOW) != 0)
            return false;
        has_interim_name_ = true;
    }
    file_.close();
    if (std::rename(interim_.c_str(), target_.c_str()) != 0) return false;
    has_interim_name_ = false;
    return true;
}

}  // namespace id3
