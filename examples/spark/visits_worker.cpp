// The worker of VisitsJob.java.
#include <algorithm>
#include <cctype>
#include <map>
#include <vector>

#include <kryopp/worker.hpp>

namespace {

struct Click {
  std::int64_t user_id = 0;
  std::string page;
  std::int64_t second = 0;
};

struct Visits {
  std::string first_page;
  std::int64_t count = 0;
  std::int64_t clicks = 0;
  double worth = 0;
};

// `kryopp gen` can write these from the job's jar.
constexpr auto kryopp_describe(kryopp::Tag<Click> /*type*/) {
  using kryopp::field;
  return kryopp::object("com.example.visits.VisitsJob$Click", field<"userId", &Click::user_id>,
                        field<"page", &Click::page>, field<"second", &Click::second>);
}

constexpr auto kryopp_describe(kryopp::Tag<Visits> /*type*/) {
  using kryopp::field;
  return kryopp::object("com.example.visits.VisitsJob$Visits", field<"firstPage", &Visits::first_page>,
                        field<"count", &Visits::count>, field<"clicks", &Visits::clicks>,
                        field<"worth", &Visits::worth>);
}

using PageWorth = std::map<std::string, double>;

Click tidy(Click click) {
  click.page = click.page.substr(0, click.page.find('?'));
  for (char& c : click.page) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return click;
}

// A visit ends after half an hour without a click.
void split(kryopp::Records<Click>& of_one_user, const PageWorth& worth, kryopp::Results<Visits>& results) {
  std::vector<Click> clicks;
  for (Click& click : of_one_user) clicks.push_back(std::move(click));
  std::ranges::stable_sort(clicks, {}, &Click::second);
  Visits visit;
  for (std::size_t i = 0; i < clicks.size(); ++i) {
    if (visit.clicks == 0) visit = {.first_page = clicks[i].page, .count = 1};
    ++visit.clicks;
    if (const auto found = worth.find(clicks[i].page); found != worth.end()) visit.worth += found->second;
    if (i + 1 == clicks.size() || clicks[i + 1].second - clicks[i].second > 1800)
      results.write(std::exchange(visit, {}));
  }
}

Visits add(Visits total, const Visits& more) {
  total.count += more.count;
  total.clicks += more.clicks;
  total.worth += more.worth;
  return total;
}

}  // namespace

int main() {
  kryopp::Worker worker;
  const auto worth = worker.broadcast<PageWorth, kryopp::jvm::HashMap<>>("worth");
  worker.map<Click, Click>("tidy", tidy);
  worker.group_by_key<Click, Visits>(
      "split", &Click::user_id,
      [&](std::int64_t /*user*/, auto& clicks, auto& results) { split(clicks, *worth, results); });
  worker.reduce_by_key<Visits>("add", &Visits::first_page, add);
  return worker.serve();
}
