// Four kinds of work in turn. `price` has about 30% of the time, and does PRICES rounds of it.
import java.util.Arrays;

public class Orders {
    static long parse(long seed, int[] items) {
        for (int i = 0; i < items.length; i++) {
            seed = seed * 6364136223846793005L + 1;
            items[i] = Integer.parseInt(Long.toString(seed >>> 40));
        }
        return seed;
    }

    static long price(long sum, int[] items) {
        for (int item : items)
            sum = (sum ^ sum >>> 7) * 31 + item;
        return sum;
    }

    static long checksum(long sum, int[] items) {
        for (int item : items)
            sum = (sum ^ sum >>> 9) * 33 + item;
        return sum;
    }

    public static void main(String[] arguments) {
        int orders = Integer.parseInt(arguments[0]), checks = Integer.parseInt(arguments[1]);
        long sum = 1;
        for (int order = 0; order < orders; order++) {
            int[] items = new int[512 - order * 37 % 400];
            sum = parse(sum, items);
            Arrays.sort(items);
            for (int round = 0; round < PRICES; round++)
                sum = price(sum, items);
            for (int round = 0; round < checks; round++)
                sum = checksum(sum, items);
        }
        System.exit(sum == 0 ? 1 : 0);
    }
}
