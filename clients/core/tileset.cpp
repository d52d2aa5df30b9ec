#include "fray/client/tileset.hpp"

#include <utility>

#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "fray/client/detail/user_folder.hpp"
#include "fray/support/files.hpp"

namespace fray::client {
namespace {

namespace fs = std::filesystem;

// No pack is larger.
constexpr std::size_t longest_image_bytes = std::size_t{8} << 20;
constexpr std::chrono::milliseconds retry_pause{500};

std::string sha256(std::string_view bytes) {
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

// It becomes a file's name, and the server is not trusted with a path.
bool is_sha256(std::string_view text) {
  return text.size() == std::size_t{2} * SHA256_DIGEST_LENGTH &&
         text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

// Empty unless `text` is base64.
std::string decode(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int padded = EVP_DecodeBlock(reinterpret_cast<std::uint8_t*>(bytes.data()),
                                     reinterpret_cast<const std::uint8_t*>(text.data()), static_cast<int>(text.size()));
  const int padding = (text.ends_with("=") ? 1 : 0) + (text.ends_with("==") ? 1 : 0);
  bytes.resize(std::max(padded - padding, 0));
  return bytes;
}

}  // namespace

fs::path tileset_folder() { return detail::user_folder("XDG_CACHE_HOME", ".cache", "fray/tilesets"); }

struct TilesetFetcher::Download {
  std::string base64;
  std::optional<std::string> after;
  bool asking = false;
  bool whole = false;
  std::string failure;
  std::chrono::steady_clock::time_point not_before;

  void take(const Answer& answer) {
    asking = false;
    if (!answer.refusal) {
      base64 += answer.ok.text;
      after = answer.ok.next;
      whole = answer.ok.next.empty();
      if (base64.size() > longest_image_bytes) failure = "it is too large";
    } else if (const auto& code = answer.refusal->code();
               code == protocol::code::unavailable || code == protocol::code::rate_limited) {
      not_before = std::chrono::steady_clock::now() + retry_pause;
    } else {
      failure = answer.refusal->what();
    }
  }
};

std::optional<std::string> TilesetFetcher::step(Client& client) {
  const auto& tileset = client.match().state.tileset;
  if (const std::string_view wanted = tileset ? std::string_view(tileset->hash) : ""; wanted != hash_) {
    hash_ = wanted;
    download_.reset();
    if (!is_sha256(hash_)) return {};
    if (auto png = recall()) return png;
    download_ = std::make_shared<Download>();
  }
  if (!download_ || download_->asking) return {};
  if (!download_->whole && download_->failure.empty()) {
    ask_for_part(client, download_);
    return {};
  }
  const auto download = std::exchange(download_, nullptr);
  if (!download->failure.empty()) throw std::runtime_error("the tileset could not be fetched: " + download->failure);
  std::string png = decode(download->base64);
  if (sha256(png) != hash_) throw std::runtime_error("the tileset arrived damaged");
  remember(png);
  return png;
}

void TilesetFetcher::ask_for_part(Client& client, const std::shared_ptr<Download>& download) {
  if (client.link() != Link::connected || std::chrono::steady_clock::now() < download->not_before) return;
  download->asking = true;
  client.send(protocol::request::Tileset{download->after},
              [download](const Answer& answer) { download->take(answer); });
}

std::optional<std::string> TilesetFetcher::recall() const {
  if (folder_.empty()) return {};
  try {
    std::string png = read_file(folder_ / (hash_ + ".png"), longest_image_bytes);
    if (sha256(png) == hash_) return png;
  } catch (const FileError&) {
    return {};
  }
  return {};
}

void TilesetFetcher::remember(std::string_view png) const {
  if (folder_.empty()) return;
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  try {
    replace_file(folder_ / (hash_ + ".png"), png);
  } catch (const FileError&) {
    // It will only be fetched again.
    return;
  }
}

}  // namespace fray::client
