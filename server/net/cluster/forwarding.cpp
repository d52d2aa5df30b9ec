#include "fray/net/cluster/forwarding.hpp"

#include <utility>

#include <fmt/core.h>

#include "fray/host/cluster/search.hpp"

namespace fray::net {
namespace {

using host::cluster::Channel;
using host::cluster::Cluster;
using host::cluster::FieldReader;
using host::cluster::FieldWriter;
using host::cluster::Search;
using host::cluster::Signal;
using http::Reply;
using http::Request;
using http::Response;

void write_fields(FieldWriter& out, const http::Fields& fields) {
  out.number(std::ssize(fields));
  for (const auto& [name, value] : fields) out.text(name).text(value);
}

http::Fields read_fields(FieldReader& in) {
  http::Fields fields;
  for (std::int64_t left = in.number(); left > 0; --left) fields.insert(std::pair{in.text(), in.text()});
  return fields;
}

std::string body_of(const Request& request) {
  FieldWriter out;
  write_fields(out.text(request.method).text(request.path), request.query);
  write_fields(out, request.headers);
  return out.text(request.body).text(request.address).body();
}

Request read_request(FieldReader& in, host::Loop& loop) {
  return {in.text(), in.text(), read_fields(in), read_fields(in), in.text(), {}, in.text(), &loop, true};
}

std::string body_of(const Response& response) {
  FieldWriter out;
  write_fields(out.number(response.status).text(response.body).text(response.content_type), response.headers);
  write(out, response.detour.get());
  return out.body();
}

Response read_response(FieldReader& in) {
  return {static_cast<int>(in.number()), in.text(), in.text(), read_fields(in), read_detour(in)};
}

// One request to one node. If it could not be sent, its response has a detour to nowhere.
class Call final : public Channel::Listener {
 public:
  static void make(Cluster& cluster, const store::Node& node, const Request& request, Reply reply) {
    const auto call = std::make_shared<Call>(std::move(reply));
    call->channel_ = cluster.open(node.address, call);
    call->channel_.ask(Signal::call, body_of(request));
    cluster.count_relayed();
  }

  explicit Call(Reply reply) : reply_(std::move(reply)) {}

 private:
  void hear(const host::cluster::Frame& frame) override {
    if (frame.signal != Signal::answer) return;
    channel_.close();
    FieldReader in(frame.body);
    reply_(read_response(in));
  }

  void lose(std::int64_t /*channel*/, bool was_sent) override {
    Response response = http::error_response(
        {protocol::code::unavailable, fmt::format("the node at {} did not answer; send it again", channel_.address)});
    if (!was_sent) response.detour = std::make_shared<const host::Detour>();
    reply_(std::move(response));
  }

  Reply reply_;
  Channel channel_;
};

struct Journey : std::enable_shared_from_this<Journey> {
  Journey(Cluster& own_cluster, const http::Router& own_router, Request asked, Reply final_reply)
      : cluster(own_cluster), router(own_router), request(std::move(asked)), reply(std::move(final_reply)) {}

  void ask_here() {
    router.route(request, [self = shared_from_this()](Response response) {
      self->request.loop->post([self, response = std::move(response)]() mutable { self->take(std::move(response)); });
    });
  }

  void take(Response response) {
    const host::Time now = request.loop->now();
    const Search::Next next =
        response.detour ? search.after(response.detour->node, cluster.membership(), now) : Search::Next::give_up;
    const auto self = shared_from_this();
    if (next == Search::Next::give_up) return reply(std::move(response));
    if (next == Search::Next::wait) return request.loop->at(now + search.pause(), [self] { self->ask_here(); });
    Call::make(cluster, response.detour->node, request, [self](Response theirs) { self->take(std::move(theirs)); });
  }

  Cluster& cluster;
  const http::Router& router;
  Request request;
  Reply reply;
  Search search;
};

struct Round {
  Cluster& cluster;
  Request request;
  Merge merge;
  Reply reply;
  std::vector<store::Node> nodes;
};

void go_round(const std::shared_ptr<Round>& round, Response so_far) {
  // A detour would start the round again.
  so_far.detour = nullptr;
  if (round->nodes.empty()) return round->reply(std::move(so_far));
  const store::Node node = round->nodes.back();
  round->nodes.pop_back();
  Call::make(round->cluster, node, round->request, [round, so_far](const Response& next) {
    // The first failure is the answer, but the nodes after it are still told.
    if (so_far.status != 200) return go_round(round, so_far);
    go_round(round, next.status == 200 ? round->merge(so_far, next) : next);
  });
}

}  // namespace

void route_in_cluster(Cluster& cluster, const http::Router& router, Request request, Reply reply) {
  std::make_shared<Journey>(cluster, router, std::move(request), std::move(reply))->ask_here();
}

host::cluster::CallHandler serve_forwarded(const http::Router& router) {
  return [&router](host::Loop& loop, FieldReader& in, const std::function<void(std::string)>& answer) {
    router.route(read_request(in, loop), [answer](const Response& response) { answer(body_of(response)); });
  };
}

http::Handler on_every_node(Cluster* cluster, http::Handler handler, Merge merge) {
  if (cluster == nullptr) return handler;
  return [cluster, handler = std::move(handler), merge = std::move(merge)](const Request& request, const Reply& reply) {
    if (request.is_forwarded) return handler(request, reply);
    const auto round = std::make_shared<Round>(Round{*cluster, request, merge, reply, cluster->membership().others()});
    handler(request, [round](const Response& own) {
      if (own.status != 200) round->nodes.clear();
      round->request.loop->post([round, own] { go_round(round, own); });
    });
  };
}

}  // namespace fray::net
