#include <fmt/core.h>

#include "fray/backend/handlers.hpp"
#include "fray/backend/match_request.hpp"
#include "fray/host/lobby/seating.hpp"
#include "fray/host/match/report.hpp"

// A request with a key derives its match's id from it, and makes that match only if the store has none. So repeats,
// even simultaneous ones, meet on one match's loop, and the key is committed with the match.
namespace fray::backend {
namespace {

using protocol::Error;
namespace code = protocol::code;

struct Creation {
  host::Host& host;
  Reply reply;
  Receipt receipt;
  // One of these two. A repeat is answered even if, say, a reloaded pack has lost its scenario.
  std::optional<host::NewMatch> plan;
  Response refusal;
};

std::string start_and_describe(host::LiveMatch& live, const host::Tokens& tokens) {
  host::jobs::start_if_ready(live);
  const host::MatchRecord& record = live.record();
  return net::http::json_response([&](JsonWriter& out) {
           out.field("match", record.id());
           out.key("tickets").array(record.metadata().every_seat(), [&](engine::Seat seat) {
             if (!record.metadata()[seat].needs_ticket) return out.value(std::nullopt);
             out.value(tokens.ticket(record.id(), number_of(seat)));
           });
           host::write_hashes(out, record.origin());
         })
      .body;
}

// An id that an unrelated match happens to have is passed over.
void find_or_make(const std::shared_ptr<const Creation>& creation, int attempt) {
  const host::Tokens& tokens = creation->host.admission().tokens();
  const std::string id = match_id_for(tokens, fmt::format("{} {}", attempt, creation->receipt.key));
  host::Job job = job_for({}, [creation, &tokens](host::LiveMatch& live) {
    if (!creation->receipt.is_in(live.record().metadata())) throw Error(code::match_full, "that id is another match's");
    return start_and_describe(live, tokens);
  });
  job.done = [creation, attempt](host::Match& /*match*/, const host::Job& /*job*/, const host::Answer& answer) {
    const std::string cause = answer.refusal ? answer.refusal->code() : "";
    if (cause == code::match_full) return find_or_make(creation, attempt + 1);
    creation->reply(cause == code::not_found ? creation->refusal : response_to(answer));
  };
  if (creation->plan) job.make = [creation, id] { return std::make_unique<host::MatchRecord>(id, *creation->plan); };
  creation->host.matches().submit(id, std::move(job));
}

}  // namespace

void create_match(host::Host& host, const Request& request, const Reply& reply) {
  MatchRequest asked;
  const auto receipt =
      read_body(request, "create", [&](content::Fields& fields) { read_match_request(fields, asked); });
  if (!receipt) {
    const auto describe = [&host](host::LiveMatch& live) {
      return start_and_describe(live, host.admission().tokens());
    };
    return host.matches().create(plan_requested_match(host, asked), job_for(reply, describe));
  }
  Creation creation{host, reply, *receipt};
  try {
    creation.plan = plan_requested_match(host, asked);
    creation.plan->metadata.receipts[receipt->key] = receipt->request;
  } catch (const Error& error) {
    creation.refusal = net::http::error_response(error);
  } catch (const content::InvalidPack& invalid) {
    creation.refusal = refusal_for(invalid);
  }
  find_or_make(std::make_shared<Creation>(std::move(creation)), 0);
}

}  // namespace fray::backend
