#pragma once

#include <filesystem>

#include "fray/client/client.hpp"

namespace fray::client {

// Under $XDG_CACHE_HOME, or else ~/.cache. Empty if neither is known.
std::filesystem::path tileset_folder();

// Gets the image of the followed match's tileset without ever waiting: from a cache folder, or else from the server.
class TilesetFetcher {
 public:
  // With an empty `folder`, or one that cannot be written, nothing is kept.
  explicit TilesetFetcher(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // Call it after each poll. Gives the PNG file once, when it is whole and has the hash that the state names. Throws
  // std::runtime_error, also once, if the server will not give it.
  std::optional<std::string> step(Client& client);

 private:
  struct Download;

  static void ask_for_part(Client& client, const std::shared_ptr<Download>& download);
  std::optional<std::string> recall() const;
  void remember(std::string_view png) const;

  std::filesystem::path folder_;
  std::string hash_;
  std::shared_ptr<Download> download_;
};

}  // namespace fray::client
