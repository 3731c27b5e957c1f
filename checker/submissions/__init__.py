"""From a download to each student's programs: archives, platforms and projects."""
