// Each mode spends most of its time in the standard library, below one method.
#include <algorithm>
#include <map>
#include <regex>
#include <string>
#include <thread>
#include <vector>

#define APART __attribute__((noinline))

static volatile size_t sink;

struct Harbor {
    APART void rank_ships()
    {
        std::vector<std::string> ships;
        for (unsigned i = 0; i < 20000; i++)
            ships.push_back(std::to_string(i * 2654435761U));
        for (int i = 0; i < 10; i++) {
            auto copy = ships;
            std::sort(copy.begin(), copy.end(), [](auto &a, auto &b) { return a > b; });
            sink = copy[3].size();
        }
    }

    APART void check_flags()
    {
        std::regex flag("([a-z]+)-([0-9]+)x");
        for (int i = 0; i < 2000; i++)
            sink = std::regex_search("panama-12345 liberia-678", flag);
    }

    APART void count_crates()
    {
        std::map<unsigned, unsigned> crates;
        for (unsigned i = 0; i < 60000; i++)
            crates[i * 2654435761U]++;
        sink = crates.size();
    }
};

int main(int, char **words)
{
    std::string mode = words[1];
    Harbor harbor;
    for (int i = 0; i < 10; i++) {
        if (mode == "sort")
            harbor.rank_ships();
        if (mode == "regex")
            harbor.check_flags();
        if (mode == "threads") {
            std::thread first(&Harbor::count_crates, &harbor),
                second(&Harbor::count_crates, &harbor);
            first.join();
            second.join();
        }
    }
}
