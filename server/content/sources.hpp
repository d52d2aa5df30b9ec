#pragma once

#include "fray/content/node.hpp"
#include "fray/content/pack.hpp"

namespace fray::content {

// Hands the loader a pack's files, from a folder or from a pinned copy, and remembers those that it used.
class Sources {
 public:
  explicit Sources(std::filesystem::path folder) : folder_(std::move(folder)) {}
  Sources(const Files& pinned, const std::string& label) : folder_(label), pinned_(&pinned) {}

  Node root();

  Problems& problems() { return problems_; }
  const Files& used() const { return used_; }
  std::string hash() const;

 private:
  std::string label(const std::string& path) const { return (folder_ / path).string(); }
  std::string fetch(const std::string& path) const;
  const std::string* text(const std::string& path);
  Node document(const std::string& path);

  std::filesystem::path folder_;
  const Files* pinned_ = nullptr;
  Files used_;
  std::size_t used_bytes_ = 0;
  std::map<std::string, std::shared_ptr<const nlohmann::json>> documents_;
  Problems problems_;
};

}  // namespace fray::content
