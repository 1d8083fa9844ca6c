import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('library', '0003_clocks_masking_and_stages'),
    ]

    operations = [
        migrations.CreateModel(
            name='MaskingReview',
            fields=[
                ('hour', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='library.hour')),
                ('revision', models.CharField(help_text="The hour's, when this was made.", max_length=40)),
                ('packed_findings', models.BinaryField()),
            ],
        ),
    ]
