package kryopp.spark.shuffle;

import java.util.Comparator;
import java.util.List;

/**
 * Sorts keys that are all {@code Long} or all {@code Integer} by their digits, and then asks the
 * job's ordering about each pair of neighbours. If it agrees, no stable sort could differ.
 */
final class NumberSort {
  private static final int DIGIT_BITS = 11;
  private static final int DIGITS = 1 << DIGIT_BITS;

  private long[] numbers;
  private int[] places;

  private NumberSort(int count) {
    numbers = new long[count];
    places = new int[count];
  }

  /** Returns false, and leaves the runs as they are, if the ordering is not that of the numbers. */
  static boolean trySort(List<Run> runs, Comparator<Object> ordering) {
    Object first = runs.isEmpty() ? null : runs.get(0).key;
    if (runs.size() < 2 || !(first instanceof Long || first instanceof Integer)) {
      return false;
    }
    NumberSort sort = new NumberSort(runs.size());
    long[] numbers = sort.numbers;
    int least = 0;
    int greatest = 0;
    for (int place = 0; place < numbers.length; place++) {
      Object key = runs.get(place).key;
      if (key == null || key.getClass() != first.getClass()) {
        return false;
      }
      numbers[place] = ((Number) key).longValue();
      least = numbers[place] < numbers[least] ? place : least;
      greatest = numbers[place] > numbers[greatest] ? place : greatest;
    }
    boolean descends = ordering.compare(runs.get(least).key, runs.get(greatest).key) > 0;
    sort.sort(numbers[least], numbers[greatest], descends);
    return sort.applyIfAgreed(runs, ordering);
  }

  private void sort(long least, long greatest, boolean descends) {
    // Unsigned distances from the first key, which have few digits within one partition's range.
    for (int place = 0; place < numbers.length; place++) {
      numbers[place] = descends ? greatest - numbers[place] : numbers[place] - least;
      places[place] = place;
    }
    long[] spareNumbers = new long[numbers.length];
    int[] sparePlaces = new int[numbers.length];
    int bits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
    for (int shift = 0; shift < bits; shift += DIGIT_BITS) {
      long[] oldNumbers = numbers;
      int[] oldPlaces = places;
      sortByDigit(shift, spareNumbers, sparePlaces);
      spareNumbers = oldNumbers;
      sparePlaces = oldPlaces;
    }
  }

  private void sortByDigit(int shift, long[] sortedNumbers, int[] sortedPlaces) {
    int[] starts = new int[DIGITS + 1];
    for (long number : numbers) {
      starts[digit(number, shift) + 1]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) {
      starts[digit + 1] += starts[digit];
    }
    for (int index = 0; index < numbers.length; index++) {
      int target = starts[digit(numbers[index], shift)]++;
      sortedNumbers[target] = numbers[index];
      sortedPlaces[target] = places[index];
    }
    numbers = sortedNumbers;
    places = sortedPlaces;
  }

  private static int digit(long number, int shift) {
    return (int) (number >>> shift) & DIGITS - 1;
  }

  private boolean applyIfAgreed(List<Run> runs, Comparator<Object> ordering) {
    Run[] sorted = new Run[places.length];
    for (int index = 0; index < sorted.length; index++) {
      sorted[index] = runs.get(places[index]);
    }
    for (int index = 1; index < sorted.length; index++) {
      int order = ordering.compare(sorted[index - 1].key, sorted[index].key);
      if (numbers[index - 1] == numbers[index] ? order != 0 : order >= 0) {
        return false;
      }
    }
    for (int index = 0; index < sorted.length; index++) {
      runs.set(index, sorted[index]);
    }
    return true;
  }
}
