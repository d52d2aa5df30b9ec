#pragma once

#include <filesystem>

#include "fray/client/client.hpp"

namespace fray::client {

// `fray/tokens` under $XDG_STATE_HOME or ~/.local/state. Empty if the environment names neither.
std::filesystem::path token_folder();

// Says hello as the player that last used this name on this server, or else as a new one. Returns whether the token is
// kept in `folder` for next time; playing goes on without that.
bool sign_in(Client& client, const std::string& name, const std::filesystem::path& folder);

}  // namespace fray::client
