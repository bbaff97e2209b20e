import java.util.ArrayList;
import java.util.List;

/** Each mode spends most of its time in one known place. */
public class Bakery {
    static long sink;
    static Object[] shelf = new Object[1_000_000];

    static long knead(int depth) {
        return depth < 2 ? depth : knead(depth - 1) + knead(depth - 2);
    }

    static void sortOrders(int count) {
        List<String> orders = new ArrayList<>();
        for (int i = 0; i < count; i++) orders.add(Integer.toString(i * 0x9e3779b9));
        orders.sort((a, b) -> b.compareTo(a));
        sink += orders.size();
    }

    static void bakeRolls(int batch) {
        for (int i = 0; i < 2000; i++) shelf[(batch * 2000 + i) * 31 % shelf.length] = new long[4];
    }

    public static void main(String[] words) {
        switch (words[0]) {
            case "recursion" -> { for (int i = 0; i < 300; i++) sink += knead(29); }
            case "interpreted" -> sink += knead(35);
            case "sort" -> { for (int i = 0; i < 3000; i++) sortOrders(2000); }
            case "garbage" -> { for (int i = 0; i < 4000; i++) bakeRolls(i); }
            default -> sink += String.format("%s", List.of(1).stream().map(x -> x).toList()).length();
        }
    }
}
