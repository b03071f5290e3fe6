package umpire;

import static org.junit.Assert.*;

import java.util.*;
import org.junit.*;

/** Compiled and run once, so that the classes which javac and JUnit commonly load are in the archives. */
public class Rehearsal4 {
    private List<Integer> numbers;

    @Before
    public void fill() {
        numbers = new ArrayList<>(List.of(2, 1));
    }

    @Test(timeout = 60_000)
    public void passes() {
        numbers.sort((left, right) -> left - right);
        assertArrayEquals(new Object[] {1, 2}, numbers.toArray());
    }

    @Test
    public void fails() {
        for (int number : numbers) assertEquals("1", "" + number);
    }
}
