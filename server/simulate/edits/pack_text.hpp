#pragma once

#include <optional>

#include "fray/content/pack.hpp"
#include "fray/simulate/edits/change.hpp"

namespace fray::simulate {

// A pack's files, byte for byte as its folder had them. Changes go to this copy, and keep comments and layout.
class PackText {
 public:
  // Throws as `content::load_pack` does.
  explicit PackText(const std::filesystem::path& folder);

  // These throw std::invalid_argument, naming the change, for a place that the pack cannot have.
  PackText with(std::span<const Change> changes) const;
  // The JSON that is written at a place, if any is.
  std::optional<std::string> written_at(const std::string& pointer) const;

  // Throws std::invalid_argument if the changes have made it invalid.
  std::shared_ptr<const content::Pack> load() const;

  const std::filesystem::path& folder() const { return folder_; }
  const content::Files& files() const { return files_; }

 private:
  void set(const Change& change);

  std::filesystem::path folder_;
  content::Files files_;
  std::vector<Change> changes_;
};

}  // namespace fray::simulate
