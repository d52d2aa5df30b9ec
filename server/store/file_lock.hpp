#pragma once

#include <string>

namespace fray::store {

// Keeps other writers off a file until it is destroyed or its process dies. Readers are not affected.
class FileLock {
 public:
  // Creates the file if need be, for its owner's eyes only: a store holds seeds and the key to every token.
  explicit FileLock(const std::string& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace fray::store
