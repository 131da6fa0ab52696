"""The Play tab: challenges, in which the user places walls or walks past hunters."""
