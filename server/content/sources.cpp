#include "fray/content/sources.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium/crypto_generichash_blake2b.h>

#include "fray/content/base64.hpp"
#include "fray/content/document.hpp"
#include "fray/content/limits.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::content {

Sources Sources::in_place_of(const Files& changed, const std::string& folder) {
  Sources sources(changed, folder);
  sources.has_folder_ = true;
  return sources;
}

bool Sources::is_on_disk(const std::string& path) const {
  return has_folder_ && (pinned_ == nullptr || !pinned_->contains(path));
}

Node Sources::root() { return document("pack.json", parse_document); }

bool Sources::links_outside(const std::string& path) const {
  if (!is_on_disk(path)) return false;
  std::error_code unreadable;
  const auto real = std::filesystem::canonical(folder_ / path, unreadable);
  // Reading it will say why.
  if (unreadable) return false;
  return *real.lexically_relative(std::filesystem::canonical(folder_ / ".")).begin() == "..";
}

std::optional<std::string> Sources::locate(const Node& name, const std::string& beside) const {
  auto typed = name.text(limits::path_bytes);
  if (!typed) return {};
  std::ranges::replace(*typed, '\\', '/');
  const auto path = (std::filesystem::path(beside).parent_path() / *typed).lexically_normal();
  if (typed->empty()) {
    name.fail_expecting("the path of a file");
  } else if (path.is_absolute() || typed->find(":/") == 1 || *path.begin() == "..") {
    name.fail(fmt::format("the path {} leaves the pack's folder", quote(*typed)));
  } else if (links_outside(path.string())) {
    name.fail(fmt::format("the path {} leaves the pack's folder through a symbolic link", quote(*typed)));
  } else {
    return path.string();
  }
  return {};
}

bool Sources::has_room_for(const Node& name, const std::string& path) const {
  if (used_.size() < limits::files || used_.contains(path)) return true;
  name.fail(fmt::format("a pack has at most {} files", limits::files));
  return false;
}

void Sources::count_bytes(const std::string& path, std::size_t bytes) {
  used_bytes_ += bytes;
  if (used_bytes_ <= limits::pack_bytes) return;
  problems_.add({label(path), "", fmt::format("a pack's files may hold {} MiB in all", limits::pack_bytes >> 20)});
  problems_.throw_if_any();
}

std::optional<std::string> Sources::image(const Node& name, const std::string& path) {
  if (!has_room_for(name, path)) return {};
  try {
    std::string bytes = is_on_disk(path) ? fetch(path) : from_base64(fetch(path));
    const auto [kept, is_new] = used_.emplace(path, to_base64_line(bytes));
    if (is_new) count_bytes(path, kept->second.size());
    return bytes;
  } catch (const FileError& error) {
    name.fail(error.what());
    return {};
  }
}

const std::string* Sources::text(const Node& name, const std::string& path) {
  if (!has_room_for(name, path)) return nullptr;
  try {
    return text(path);
  } catch (const FileError& error) {
    name.fail(error.what());
    return nullptr;
  }
}

Node Sources::document(const Node& name, const std::string& path, Parser parse) {
  if (text(name, path) == nullptr) return {nullptr, label(path), "", problems_};
  return document(path, parse);
}

std::string Sources::fetch(const std::string& path) const {
  if (is_on_disk(path)) return read_file(folder_ / path, limits::pack_bytes + 1);
  const auto found = pinned_->find(path);
  if (found == pinned_->end()) throw FileError(label(path), "No such file in the pack");
  return found->second;
}

const std::string* Sources::text(const std::string& path) {
  if (const auto known = used_.find(path); known != used_.end()) return &known->second;
  const std::string bytes = fetch(path);
  // The pinned copy gains a last line end, and must fit too.
  count_bytes(path, bytes.size() + (bytes.ends_with('\n') ? 0 : 1));
  if (!check_encoding(label(path), bytes, problems_)) return nullptr;
  // The same pack has the same hash on every system, however its editor ends lines.
  std::string& text = used_[path];
  for (const std::string_view line : split_lines(without_byte_order_mark(bytes))) text.append(line) += '\n';
  return &text;
}

Node Sources::document(const std::string& path, Parser parse) {
  if (!documents_.contains(path)) {
    const std::string* content = text(path);
    documents_[path] = content != nullptr ? parse(label(path), *content, problems_) : nullptr;
  }
  return {documents_[path].get(), label(path), "", problems_};
}

std::string Sources::hash() const {
  std::string all;
  for (const auto& [path, text] : used_) all += fmt::format("{}:{}{}:{}", path.size(), path, text.size(), text);
  std::array<std::uint8_t, 32> digest{};
  crypto_generichash_blake2b(digest.data(), digest.size(), reinterpret_cast<const std::uint8_t*>(all.data()),
                             all.size(), nullptr, 0);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace fray::content
