// Spends its time in templates, virtual calls, the allocator and the exception unwinder.
#include <algorithm>
#include <ctime>
#include <functional>
#include <map>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <vector>

namespace shop
{
struct Pricing {
    virtual ~Pricing() = default;
    virtual double price(const std::string &item) const = 0;
};

struct ByLength : Pricing {
    double price(const std::string &item) const override
    {
        if (std::hash<std::string>()(item) % 16 == 0)
            throw std::runtime_error(item);
        return item.size();
    }
};

template <typename Key>
__attribute__((noinline)) std::map<Key, double> stock(const Pricing &pricing)
{
    std::map<Key, double> prices;
    for (int i = 0; i < 1000; i++) {
        std::ostringstream name;
        name << "an item that is numbered " << i * 0.37;
        try {
            prices[name.str()] = pricing.price(name.str());
        } catch (const std::runtime_error &) {
            prices.erase(name.str());
        }
    }
    return prices;
}

__attribute__((noinline)) void trade()
{
    while (std::clock() < CLOCKS_PER_SEC / 4) {
        auto prices = stock<std::string>(ByLength());
        std::vector<std::pair<std::string, double>> list(prices.begin(), prices.end());
        std::sort(list.begin(), list.end(), std::greater<>());
    }
}
} // namespace shop

int main()
{
    std::thread helper(shop::trade);
    shop::trade();
    helper.join();
}
