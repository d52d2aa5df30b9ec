#include "fray/client/tokens.hpp"

#include <cstdio>

#include <unistd.h>

#include "fray/client/detail/user_folder.hpp"
#include "fray/support/files.hpp"
#include "fray/support/text.hpp"

namespace fray::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_token_bytes = 4096;

// FNV-1a, since a name may be long or hold a slash.
std::string file_name(const protocol::Address& server, const std::string& name) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : server.text() + '\n' + name) hash = (hash ^ byte) * 0x100000001b3;
  return std::to_string(hash);
}

std::string recall(const fs::path& file) {
  try {
    return read_file(file, longest_token_bytes);
  } catch (const std::runtime_error&) {
    return {};
  }
}

bool remember(const fs::path& file, const std::string& token) {
  std::error_code ignored;
  fs::create_directories(file.parent_path(), ignored);
  // mkstemp gives mode 0600 from the first moment.
  std::string draft = file.string() + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return false;
  const bool written = write(descriptor, token.data(), token.size()) == std::ssize(token);
  if (close(descriptor) == 0 && written && std::rename(draft.c_str(), file.c_str()) == 0) return true;
  fs::remove(draft, ignored);
  return false;
}

bool resume(Client& client, const std::string& token) {
  if (token.empty() || !is_utf8(token)) return false;
  try {
    client.hello_again(token);
    return true;
  } catch (const protocol::Error& error) {
    // Any other refusal may pass, and a new token would lose this player's seats.
    if (error.code() != protocol::code::unauthorized) throw;
    return false;
  }
}

}  // namespace

fs::path token_folder() { return detail::user_folder("XDG_STATE_HOME", ".local/state", "fray/tokens"); }

bool sign_in(Client& client, const std::string& name, const fs::path& folder) {
  if (folder.empty()) {
    client.hello(name);
    return false;
  }
  const fs::path file = folder / file_name(client.address(), name);
  return resume(client, recall(file)) || remember(file, client.hello(name));
}

}  // namespace fray::client
