#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "fray/content/problems.hpp"
#include "fray/engine/model/pack.hpp"

namespace fray::content {

// A pack's text, by path within its folder, with no byte order mark and with LF line ends. An image is one
// line of base64.
using Files = std::map<std::string, std::string, std::less<>>;

// A valid pack, with the text that it came from, which a match keeps as its own copy.
struct Pack {
  Files files;
  std::string hash;
  std::shared_ptr<const engine::Pack> rules;
};

// These throw InvalidPack. A folder without a readable pack.json throws FileError.
std::shared_ptr<const Pack> load_pack(const std::filesystem::path& folder);
std::shared_ptr<const Pack> load_pack(const Files& files, const std::string& label,
                                      const engine::Ruleset& ruleset = engine::latest_rules);
// The same text, as that version of the rules reads it.
std::shared_ptr<const Pack> read_under(const engine::Ruleset& ruleset, std::shared_ptr<const Pack> pack);

}  // namespace fray::content
