#pragma once

#include "fray/content/node.hpp"
#include "fray/host/host.hpp"
#include "fray/net/http.hpp"

// What the routes share: reading a request, and turning a match's answer into a response.
namespace fray::backend {

using net::http::Reply;
using net::http::Request;
using net::http::Response;

inline constexpr std::string_view key_reused = "key_reused";

// A request's `Idempotency-Key` and what it asks for, both hashed. A match stores it with the step that it caused.
struct Receipt {
  std::string key;
  std::string request;

  // Throws protocol::Error if the key was used for something else.
  bool is_in(const host::MatchMetadata& metadata) const;
};

// Reads the body as a pack's file is read, with every fault in one content::InvalidPack. An empty body is `{}`.
// Returns a receipt if the request has a key. Keys of different `purpose` are unrelated.
std::optional<Receipt> read_body(const Request& request, std::string_view purpose,
                                 const std::function<void(content::Fields&)>& read);

std::string match_of(const Request& request);

// A job whose `work` returns the response's body, which is sent once all that it did is stored.
host::Job job_for(const Reply& reply, std::function<std::string(host::LiveMatch&)> work);

Response response_to(const host::Answer& answer);
Response refusal_for(const content::InvalidPack& invalid);

}  // namespace fray::backend
