#pragma once

#include "fray/content/document.hpp"
#include "fray/content/node.hpp"
#include "fray/content/pack.hpp"

namespace fray::content {

// Hands the loader a pack's files, from a folder or from a pinned copy, and remembers those that it used.
class Sources {
 public:
  using Parser = decltype(&parse_document);

  explicit Sources(std::filesystem::path folder) : folder_(std::move(folder)) {}
  Sources(const Files& pinned, const std::string& label) : folder_(label), pinned_(&pinned), has_folder_(false) {}
  // A folder in which the `changed` files stand in for its own.
  static Sources in_place_of(const Files& changed, const std::string& folder);

  bool is_pinned() const { return !has_folder_; }
  Node root();
  // The path that `name` gives, relative to the file `beside`, as a path within the pack's folder.
  std::optional<std::string> locate(const Node& name, const std::string& beside = "") const;
  // These give nothing for a file that cannot be used, and report a missing one at `name`.
  const std::string* text(const Node& name, const std::string& path);
  Node document(const Node& name, const std::string& path, Parser parse = parse_document);
  std::optional<std::string> image(const Node& name, const std::string& path);
  std::string label(const std::string& path) const { return (folder_ / path).string(); }

  Problems& problems() { return problems_; }
  const Files& used() const { return used_; }
  std::string hash() const;

 private:
  bool is_on_disk(const std::string& path) const;
  bool links_outside(const std::string& path) const;
  bool has_room_for(const Node& name, const std::string& path) const;
  void count_bytes(const std::string& path, std::size_t bytes);
  std::string fetch(const std::string& path) const;
  const std::string* text(const std::string& path);
  Node document(const std::string& path, Parser parse);

  std::filesystem::path folder_;
  const Files* pinned_ = nullptr;
  bool has_folder_ = true;
  Files used_;
  std::size_t used_bytes_ = 0;
  std::map<std::string, std::shared_ptr<const nlohmann::json>> documents_;
  Problems problems_;
};

// Throws as `load_pack` does.
std::shared_ptr<const Pack> load_sources(Sources sources, const engine::Ruleset& ruleset = engine::latest_rules);

}  // namespace fray::content
