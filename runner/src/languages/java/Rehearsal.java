package umpire;

import java.io.*;
import java.math.*;
import java.util.*;
import java.util.stream.*;

/** Compiled and run once, so that the classes which javac and solutions commonly load are in the archives. */
public class Rehearsal {
    record Edge(int to, long cost) {}

    enum Side { LEFT, RIGHT }

    static class Node implements Comparable<Node> {
        int value;

        @Override
        public int compareTo(Node other) {
            return Integer.compare(value, other.value);
        }
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        Scanner scanner = new Scanner(new ByteArrayInputStream("3 0.5 word\n".getBytes()));
        int[][] grid = new int[scanner.nextInt()][2];
        double real = scanner.nextDouble();
        StringTokenizer tokens = new StringTokenizer(scanner.next() + reader.readLine());
        int[] numbers = Arrays.stream("3 1 2".split("\\s+")).mapToInt(Integer::parseInt).sorted().toArray();
        Arrays.sort(numbers);
        Arrays.sort(grid, (left, right) -> left[0] - right[0]);

        Queue<Edge> edges = new PriorityQueue<>(Comparator.comparingLong(Edge::cost));
        Map<Integer, List<Node>> nodes = new TreeMap<>();
        for (int number : numbers) {
            edges.add(new Edge(number, number * 2L));
            nodes.computeIfAbsent(number, key -> new LinkedList<>()).add(new Node());
        }
        Stack<Side> sides = new Stack<>();
        while (!edges.isEmpty()) sides.push(edges.poll().to() > 1 ? Side.LEFT : Side.RIGHT);
        switch (sides.pop()) {
            case LEFT -> real++;
            default -> real--;
        }

        try (PrintWriter writer = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)))) {
            writer.println(IntStream.range(0, 3).boxed().map(String::valueOf).collect(Collectors.joining(" ")));
            writer.printf("%.9f %d %s%n", real, BigInteger.TEN.pow(30), tokens.nextToken());
            writer.println(new BigDecimal(real).setScale(2, RoundingMode.HALF_UP) + " " + real);
        }
    }
}
