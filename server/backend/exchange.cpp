#include "fray/backend/exchange.hpp"

#include <fmt/core.h>

#include "fray/content/document.hpp"
#include "fray/host/base/random.hpp"
#include "fray/host/match/authors.hpp"
#include "fray/support/files.hpp"

namespace fray::backend {

using protocol::Error;
namespace code = protocol::code;

bool Receipt::is_in(const host::MatchMetadata& metadata) const {
  const auto found = metadata.receipts.find(key);
  if (found == metadata.receipts.end()) return false;
  if (found->second != request) throw Error(key_reused, "that Idempotency-Key was used for a different request");
  return true;
}

std::optional<Receipt> read_body(const Request& request, std::string_view purpose,
                                 const std::function<void(content::Fields&)>& read) {
  const std::string file = "body";
  const std::string_view text = request.body.empty() ? "{}" : without_byte_order_mark(request.body);
  content::Problems problems;
  const auto document = check_encoding(file, text, problems) ? parse_document(file, text, problems) : nullptr;
  try {
    problems.throw_if_any();
  } catch (const content::InvalidPack& invalid) {
    throw Error(code::bad_json, invalid.problems().front().text());
  }
  const content::Node body(document.get(), file, "", problems);
  body.fields(read);
  problems.throw_if_any();
  if (!request.headers.contains("idempotency-key")) return {};
  const std::string key = request.header("idempotency-key");
  if (key.empty()) throw Error(code::bad_request, "the Idempotency-Key is empty");
  // Written out again, so that spaces and the order of fields make no difference.
  return Receipt{host::hash_of(fmt::format("{}\n{}", purpose, key)), host::hash_of(body.json())};
}

std::string match_of(const Request& request) { return host::tidy_code(request.captures.at(0)); }

host::Job job_for(const Reply& reply, std::function<std::string(host::LiveMatch&)> work) {
  host::Job job{.outsider = &host::the_backend()};
  job.run = [work = std::move(work)](host::LiveMatch& live, const host::Job& /*job*/) {
    return host::Answer{work(live)};
  };
  job.done = [reply](host::Match& /*match*/, const host::Job& /*job*/, const host::Answer& answer) {
    reply(response_to(answer));
  };
  return job;
}

Response response_to(const host::Answer& answer) {
  Response response = net::http::response_to(answer);
  if (answer.refusal && answer.refusal->code() == key_reused) response.status = 422;
  return response;
}

Response refusal_for(const content::InvalidPack& invalid) {
  Response response = net::http::json_response([&](JsonWriter& out) {
    out.field("code", code::bad_request);
    out.field("message", invalid.what());
    out.key("problems").array(invalid.problems(), [&](const content::Problem& problem) {
      out.object([&] {
        out.field("file", problem.file);
        out.field("location", problem.location);
        out.field("message", problem.message);
      });
    });
  });
  response.status = 400;
  return response;
}

}  // namespace fray::backend
